# gander's settings. Changes apply at the next prompt.

# Folders whose sessions are neither stored nor given recall. Subfolders are
# included, and * matches within one name.
#exclude:
#  - ~/clients/*

# Groups of projects that recall each other's history.
#share:
#  - [~/src/api, ~/src/web]

# The most bytes of hits that one prompt gets, from 500 to 16000.
#budget: 1500

# How sure gander must be before it speaks: loose, normal or strict.
#strictness: normal

# Hand goose a known fix when it gives up on an error or is about to repeat one.
#fixes: true

# Write recall into AGENTS.md, or your MOIM file, even if git tracks it.
#allow_tracked: false
exclude: [/srv/client]
budget: 900
strictness: loose
