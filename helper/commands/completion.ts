import { Argument, Command } from 'commander';

const optionsOf = ({ options }: Command): string[] =>
  options.flatMap(({ long, hidden }) => (long && !hidden ? long : [])).concat('--help');

const wordsOf = (command: Command): string[] => [...command.commands.map((each) => each.name()), ...optionsOf(command)];

/** What is not a command or an option is a file, which `-o default` completes. The launcher is the default command. */
function bashScript(commands: Command[]): string {
  const launcher = commands.filter((each) => each.name() === 'open').flatMap(optionsOf);
  return `_inquest() {
  local word="\${COMP_WORDS[COMP_CWORD]}" words="${launcher.join(' ')}"
  case "\${COMP_WORDS[1]}" in
${commands.map((each) => `    ${each.name()}) words="${wordsOf(each).join(' ')}" ;;`).join('\n')}
  esac
  if [ "$COMP_CWORD" = 1 ]; then words="${[...commands.map((each) => each.name()), ...launcher].join(' ')}"; fi
  COMPREPLY=()
  if [ -n "$word" ]; then COMPREPLY=($(compgen -W "$words" -- "$word")); fi
  if [ "$COMP_CWORD" = 1 ] && [ -n "$word" ]; then compopt -o filenames 2>/dev/null; while IFS= read -r file; do COMPREPLY+=("$file"); done < <(compgen -f -- "$word"); fi
}
complete -o default -F _inquest inquest`;
}

function fishScript(commands: Command[]): string {
  return commands
    .flatMap((each) => [
      `complete -c inquest -n __fish_use_subcommand -a ${each.name()}`,
      ...wordsOf(each).map(
        (word) =>
          `complete -c inquest -n '__fish_seen_subcommand_from ${each.name()}' ${word.startsWith('--') ? `-l ${word.slice(2)}` : `-a ${word}`}`,
      ),
    ])
    .join('\n');
}

const SCRIPTS = {
  bash: bashScript,
  zsh: (commands: Command[]): string => `autoload -U +X bashcompinit && bashcompinit\n${bashScript(commands)}`,
  fish: fishScript,
};

export const command: Command = new Command('completion')
  .description('print the script that completes commands and options in a shell')
  .addArgument(new Argument('<shell>').choices(Object.keys(SCRIPTS)))
  .addHelpText('after', '\nExample:\n  eval "$(inquest completion bash)"')
  .action((shell: keyof typeof SCRIPTS) => console.log(SCRIPTS[shell]([...(command.parent?.commands ?? [])])));
