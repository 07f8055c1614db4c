# Written by gander. `gander install` replaces this file.
version: "1.0.0"
title: Ask the history
description: Look something up in this project's earlier goose sessions
parameters:
  - key: query
    input_type: string
    requirement: required
    description: What to look for
prompt: |2
  Look this up in earlier sessions with gander__search, and read further with gander__read if a hit
  needs it. Say what was found, with session ids and dates, or that nothing was. Change no files.

  {{ query | indent(2) }}
