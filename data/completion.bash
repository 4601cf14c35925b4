# shellcheck shell=bash
# Completion for assay and assay-cli. The words come from the programs' own help.

# Adds the lines of its input that start with what is typed. compgen -W would expand them as code.
_assay_offer() {
  local line
  while IFS= read -r line; do
    [[ $line != "$cur"* ]] || COMPREPLY+=("$line")
  done
}

_assay_offer_files() {
  if [[ $cur == lib:* ]]; then
    _assay_offer < <(assay-cli library list --format csv 2>/dev/null |
      sed -En 's/^(lib:[^,]*),.*/\1/; s/^"(lib:([^"]|"")*)",.*/\1/; T; s/""/"/g; p' |
      while IFS= read -r name; do printf '%q\n' "$name"; done)
    # Readline starts a new word after a colon.
    [[ $COMP_WORDBREAKS != *:* ]] || COMPREPLY=("${COMPREPLY[@]#"${cur%:*}:"}")
  else
    _filedir
  fi
}

_assay() {
  local cur prev words cword
  _init_completion -n : || return
  if [[ $cur == -* ]]; then
    _assay_offer < <(printf '%s\n' --help --samples --version)
  else
    _assay_offer_files
  fi
}

_assay_cli() {
  local cur prev words cword split commands command help choices position
  _init_completion -s -n : || return

  commands=$(LC_ALL=C "$1" --help | sed -En 's/^  ([a-z-]+( [a-z][a-z-]*)?) .*/\1/p')
  command=${words[1]}
  grep -qxF -- "$command" <<<"$commands" || command+=" ${words[2]:-}"
  if ((cword == 1)); then
    _assay_offer < <(cut -d' ' -f1 <<<"$commands"$'\n--help\n--version' | sort -u)
    return
  elif ((cword == 2)) && [[ $command == *' '* ]]; then
    _assay_offer < <(awk -v first="${words[1]}" '$1 == first { print $2 }' <<<"$commands")
    return
  fi
  grep -qxF -- "$command" <<<"$commands" || return

  for ((position = 2; position < COMP_CWORD; position++)); do
    if [[ $command == record && ${COMP_WORDS[position]} == -- ]]; then
      _command_offset $((position + 1))
      return
    fi
  done

  # shellcheck disable=SC2086 # A command can be two words.
  help=$(LC_ALL=C "$1" $command --help)
  choices=$(grep -oE -- '--[a-z-]+=[a-z]+(\|[a-z]+)+' <<<"$help" |
    awk -F= -v option="$prev" '$1 == option { print $2 }')
  if [[ -n $choices ]]; then
    _assay_offer <<<"${choices//|/$'\n'}"
  elif [[ $cur == -* ]] && ! $split; then
    _assay_offer < <(sed -En 's/^  (-., )?(--[a-z-]+).*/\2/p' <<<"$help")
  else
    _assay_offer_files
  fi
}

complete -F _assay assay
complete -F _assay_cli assay-cli
