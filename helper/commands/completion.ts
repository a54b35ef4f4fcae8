import { Argument, Command, type Option } from 'commander';

/** The command that runs when none is named. */
const LAUNCHER = 'open';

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
  local word="\${COMP_WORDS[COMP_CWORD]}" place="$COMP_CWORD" known each
  ${knownWords(commands, '${COMP_WORDS[1]}', '${COMP_WORDS[COMP_CWORD-1]}')}
  COMPREPLY=()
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
  local place=$((CURRENT - 1)) known
  ${knownWords(commands, '$words[2]', '$words[CURRENT-1]')}
  if [[ "$PREFIX" == -* ]]; then compadd -- \${=known}; return; fi
  compadd -- \${\${=known}:#-*} && [ "$place" != 1 ] || _files
}
(( $+functions[compdef] )) || { autoload -U compinit && compinit }
compdef _inquest inquest`;

function fishScript(commands: Command[]): string {
  const quote = (text: string): string => `'${text.replaceAll(/['\\]/g, '\\$&')}'`;
  const names = commands.map((each) => each.name()).filter((name) => name !== LAUNCHER);
  const lines = commands.flatMap((each) => {
    const name = each.name();
    const within =
      name === LAUNCHER ? `not __fish_seen_subcommand_from ${names.join(' ')}` : `__fish_seen_subcommand_from ${name}`;
    const words = wordsOf(each).map((word) => `-f -a ${word}`);
    const options = optionsOf(each).map(({ long = '', required, argChoices, description }) => {
      const value = argChoices ? ` -x -a ${quote(argChoices.join(' '))}` : required ? ' -r' : '';
      return `-l ${long.slice(2)}${value} -d ${quote(description)}`;
    });
    return [
      `-n __fish_use_subcommand -a ${name} -d ${quote(each.description())}`,
      ...[...words, ...options].map((rest) => `-n ${quote(within)} ${rest}`),
    ];
  });
  return lines.map((line) => `complete -c inquest ${line}`).join('\n');
}

const SCRIPTS = { bash: bashScript, zsh: zshScript, fish: fishScript };

const EXAMPLES = `
Examples:
  eval "$(inquest completion bash)"    in ~/.bashrc
  eval "$(inquest completion zsh)"     in ~/.zshrc
  inquest completion fish > ~/.config/fish/completions/inquest.fish`;

export const command: Command = new Command('completion')
  .description('print the script that completes commands and options in a shell')
  .addArgument(new Argument('<shell>').choices(Object.keys(SCRIPTS)))
  .addHelpText('after', EXAMPLES)
  .action((shell: keyof typeof SCRIPTS) => console.log(SCRIPTS[shell]([...(command.parent?.commands ?? [])])));
