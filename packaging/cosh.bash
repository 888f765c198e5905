# Bash completion for cosh. Commands, options and keys come from the program itself.
_cosh() {
    local program=${COMP_WORDS[0]} word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} words=
    if ((COMP_CWORD == 1)); then
        words=$("$program" --help | sed -n '/^Commands:/,/^$/s/^  \([a-z]*\).*/\1/p')
    elif [[ $word == -* ]]; then
        words=$("$program" "${COMP_WORDS[1]}" --help 2>/dev/null | sed -n 's/^  \(-., \)\?\(--[a-z-]*\).*/\2/p')
    elif [[ $before == --set ]]; then
        words=$("$program" params --format csv | sed -n '2,$s/,.*/=/p')
        compopt -o nospace 2>/dev/null
    elif [[ $before == --format ]]; then
        words="text json csv"
    elif [[ ${COMP_WORDS[1]} == crosscheck ]] && ((COMP_CWORD == 2)); then
        words="sram dram systolic"
    elif [[ $before != -* ]] && "$program" "${COMP_WORDS[1]}" --help 2>/dev/null | grep -q '^  cosh .*WORKLOAD'; then
        mapfile -t COMPREPLY < <(compgen -f -W "social ecommerce finance citation mag-scale" -- "$word")
        compopt -o filenames 2>/dev/null
        return
    fi
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _cosh cosh
