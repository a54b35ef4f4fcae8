import { Argument, Command, type Option } from 'commander';

/** The command that runs when none is named. */
const LAUNCHER = 'open';

/** After these, `inquest info` is asked for the fields of the files that the line names. */
const FIELD_OPTIONS = ['--by', '--stats', '--where', '-w'];

const optionsOf = (command: Command): Option[] =>
  [command, ...command.commands].flatMap(({ options }) => options.filter(({ hidden }) => !hidden));

/** What can follow a command's name, besides options and files. */
const wordsOf = ({ commands, registeredArguments }: Command): string[] => [
  ...commands.map((each) => each.name()),
  ...registeredArguments.flatMap(({ argChoices }) => argChoices ?? []),
];

const choicesOf = (commands: Command[]): Map<string | undefined, string> =>
  new Map(
    commands.flatMap(optionsOf).flatMap(({ long, argChoices }) => (argChoices ? [[long, argChoices.join(' ')]] : [])),
  );

/** The cases of a shell's `case` that set `known` to what may be typed next. They read alike in bash and zsh. */
function knownWords(commands: Command[], first: string, previous: string): string {
  const all = (each: Command): string =>
    [...wordsOf(each), ...optionsOf(each).map(({ long }) => long), '--help'].join(' ');
  return `case "${first}" in
${commands.map((each) => `    ${each.name()}) known="${all(each)}" ;;`).join('\n')}
    *) known="${all(commands.find((each) => each.name() === LAUNCHER)!)}" ;;
  esac
  if [ "$place" = 1 ]; then known="$known ${commands.map((each) => each.name()).join(' ')}"; fi
  case "${previous}" in
${[...choicesOf(commands)].map(([long, choices]) => `    ${long}) known="${choices}" ;;`).join('\n')}
  esac`;
}

/** Where nothing else fits, `-o default` completes files. */
const bashScript = (commands: Command[]): string => `_inquest() {
  local word="\${COMP_WORDS[COMP_CWORD]}" place="$COMP_CWORD" known each logs=()
  ${knownWords(commands, '${COMP_WORDS[1]}', '${COMP_WORDS[COMP_CWORD-1]}')}
  COMPREPLY=()
  case "\${COMP_WORDS[COMP_CWORD-1]}" in ${FIELD_OPTIONS.join('|')})
    for each in "\${COMP_WORDS[@]:2}"; do
      if [[ "$each" == '~/'* ]]; then each="$HOME\${each:1}"; fi
      if [ -f "$each" ]; then logs+=("$each"); fi
    done
    while IFS= read -r each; do COMPREPLY+=("$each"); done < <(inquest info --complete="\${word#[\\"\\']}" -- "\${logs[@]}" 2>/dev/null)
    compopt +o default -o nospace 2>/dev/null
    return ;;
  esac
  for each in $known; do
    if [[ "$each" == "$word"* && ( -n "$word" || "$each" != -* ) ]]; then COMPREPLY+=("$each"); fi
  done
  if [[ "$place" = 1 && -n "$word" && \${#COMPREPLY[@]} != 0 ]]; then
    compopt -o filenames 2>/dev/null
    while IFS= read -r each; do COMPREPLY+=("$each"); done < <(compgen -f -- "$word")
  fi
}
complete -o default -F _inquest inquest`;

const zshScript = (commands: Command[]): string => `_inquest() {
  local place=$((CURRENT - 1)) known each logs=()
  case "$words[CURRENT-1]" in ${FIELD_OPTIONS.join('|')})
    for each in "\${(@Q)words[3,-1]}"; do
      if [[ "$each" == '~/'* ]]; then each="$HOME\${each:1}"; fi
      if [ -f "$each" ]; then logs+=("$each"); fi
    done
    compadd -S '' -- \${(f)"$(inquest info --complete="$PREFIX" -- "\${logs[@]}" 2>/dev/null)"}
    return ;;
  esac
  ${knownWords(commands, '$words[2]', '$words[CURRENT-1]')}
  if [[ "$PREFIX" == -* ]]; then compadd -- \${=known}; return; fi
  compadd -- \${\${=known}:#-*} && [ "$place" != 1 ] || _files
}
(( $+functions[compdef] )) || { autoload -U compinit && compinit }
compdef _inquest inquest`;

const FISH_FIELDS = `function __inquest_fields
  set -l logs
  for each in (commandline -op)[3..]
    set each (string replace -r '^~/' $HOME/ -- $each)
    test -f "$each"; and set -a logs $each
  end
  inquest info --complete (commandline -ct | string collect -a) -- $logs 2>/dev/null
end`;

function fishScript(commands: Command[]): string {
  const quote = (text: string): string => `'${text.replaceAll(/['\\]/g, '\\$&')}'`;
  const names = commands.map((each) => each.name()).filter((name) => name !== LAUNCHER);
  const lines = commands.flatMap((each) => {
    const name = each.name();
    const within =
      name === LAUNCHER ? `not __fish_seen_subcommand_from ${names.join(' ')}` : `__fish_seen_subcommand_from ${name}`;
    const words = wordsOf(each).map((word) => `-f -a ${word}`);
    const options = optionsOf(each).map(({ long = '', short, required, argChoices, description }) => {
      const choices = FIELD_OPTIONS.includes(long) ? '(__inquest_fields)' : argChoices?.join(' ');
      const value = choices ? ` -x -a ${quote(choices)}` : required ? ' -r' : '';
      return `${short ? `-s ${short.slice(1)} ` : ''}-l ${long.slice(2)}${value} -d ${quote(description)}`;
    });
    return [
      `-n __fish_use_subcommand -a ${name} -d ${quote(each.description())}`,
      ...[...words, ...options].map((rest) => `-n ${quote(within)} ${rest}`),
    ];
  });
  return [FISH_FIELDS, ...lines.map((line) => `complete -c inquest ${line}`)].join('\n');
}

const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

const EXAMPLES = `
Examples:
  eval "$(inquest completion bash)"    in ~/.bashrc
  eval "$(inquest completion zsh)"     in ~/.zshrc
  inquest completion fish > ~/.config/fish/completions/inquest.fish`;

export const command: Command = new Command('completion')
  .description('print the script that completes commands, options and fields in a shell')
  .addArgument(new Argument('<shell>').choices(Object.keys(SCRIPTS)))
  .addHelpText('after', EXAMPLES)
  .action((shell: keyof typeof SCRIPTS) => console.log(SCRIPTS[shell]([...(command.parent?.commands ?? [])])));
