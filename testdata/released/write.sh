#!/usr/bin/env bash
# Usage: write.sh PROGRAMS FOLDER
#
# Has a release's own programs write a user's files, and copies them to FOLDER.
# Run it once for each released format, as root on Linux, with sqlite3. It works
# in a private mount namespace, on an empty /home and /srv.
set -euo pipefail
[ "${INSIDE:-}" ] || INSIDE=1 exec unshare --mount "$0" "$(realpath "$1")" "$(realpath -m "$2")"
programs=$1 folder=$2
mount -t tmpfs tmpfs /home
mount -t tmpfs tmpfs /srv
export HOME=/home/dev TZ=UTC PATH=/home/dev/.local/bin:/usr/bin:/bin
unset "${!XDG_@}" "${!GOOSE_@}" "${!GANDER_@}"
sessions=$HOME/.local/share/goose/sessions
mkdir -p "$sessions" "$HOME/.local/bin" "$HOME/.config/goose" /srv/{shop,blog,client}
cp "$programs"/gander{,-hook} "$HOME/.local/bin"
cd /srv/shop
trap 'gander service stop >/dev/null 2>&1' EXIT

sql() { sqlite3 -cmd '.timeout 5000' "$sessions/sessions.db" "$@" >/dev/null; }
session() { sql "INSERT INTO sessions VALUES ('$1', '', '', 'user', '/srv/$2', '2026-01-08 12:00:00', '2026-01-08 12:00:00')"; }
row() { sql "INSERT INTO messages VALUES (NULL, 'm', '$1', '$2', '[$3]', 1767873600, '{}')"; }
say() { row "$1" "$2" '{"type":"text","text":"'"$3"'"}'; }
talk() { session "$1" "$2" && say "$1" user "$3" && say "$1" assistant "$4"; }
run() {
  row "$1" assistant '{"type":"toolRequest","id":"c","toolCall":{"value":{"name":"shell","arguments":{"command":"'"$2"'"}}}}'
  row "$1" user '{"type":"toolResponse","id":"c","toolResult":{"value":{"structuredContent":{"stdout":"'"$3"'","exit_code":'"$4"'}}}}'
}
hook() { echo '{"event":"'"$1"'","session_id":"'"$2"'","message":"'"${3:-}"'"}' | gander-hook; }

sql "PRAGMA journal_mode = WAL;
  CREATE TABLE sessions (id TEXT PRIMARY KEY, name, description, session_type, working_dir, created_at, updated_at);
  CREATE TABLE messages (id INTEGER PRIMARY KEY AUTOINCREMENT, message_id, session_id TEXT, role, content_json, created_timestamp, metadata_json)"
for n in $(seq 16); do talk "chore_$n" blog "Proofread post $n" "Post $n had a typo."; done # enough for a snapshot
talk solved shop "Why does the jwt refresh fail?" "It cached the key in quokkaCache."
run solved "make widgets" "error: widget cache is stale" 1
run solved "rm -r widget-cache" "" 0
run solved "make widgets" "" 0
talk forgotten shop "Where is the otter burrow?" "Under the willow."
talk deleted shop "Where does the heron nest?" "In the reeds."
talk excluded client "Who signs the contract?" "The badger."
printf '%s\n' '{"working_dir":"/srv/shop","description":"An old file"}' \
  '{"role":"user","created":1735726210,"content":[{"type":"text","text":"Count the newts"}]}' >"$sessions/20250101_101010.jsonl"

gander install --no-service
printf '%s\n' 'exclude: [/srv/client]' 'budget: 900' 'strictness: loose' >>"$HOME/.config/gander/settings.yaml"
gander remember "Ask before deploying"
gander guard add --command 'git push.*--force' --reason 'Never force a push'
gander forget forgotten
sql "DELETE FROM messages WHERE session_id = 'deleted'; DELETE FROM sessions WHERE id = 'deleted'"
gander index

# A session that is still open, and has had a hit and a fix.
session running shop
hook UserPromptSubmit running "how did we fix the jwt refresh bug?"
run running "make widgets" "error: widget cache is stale" 1
hook Stop running
hook Stop running
gander index
gander service stop

sql "PRAGMA journal_mode = DELETE; VACUUM"
rm -rf "$folder" && mkdir -p "$folder"
cp -r "$HOME/.local/share/gander" "$folder/data"
cp -r "$HOME/.config/gander" "$folder/config"
cp -r "$sessions" "$folder/goose"
cp "$HOME/.agents/plugins/gander/hooks/hooks.json" "$folder"
