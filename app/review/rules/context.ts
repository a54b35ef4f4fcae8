// Calls that are fine in most tasks, but worth a note.
import { UNKNOWN } from '../shell/marks.ts';
import { flag, runs, type Rule } from './rule.ts';

export const CONTEXT_RULES: Rule[] = [
  {
    id: 'context.sudo',
    level: 'medium',
    reason: 'Runs as another user.',
    when: [runs('sudo doas su pkexec run0')],
  },
  {
    id: 'context.publish',
    level: 'medium',
    reason: 'Publishes or deploys something.',
    when: [
      runs('npm pnpm yarn bun cargo poetry uv gem twine dotnet mvn gradle gradlew', 'publish|push|upload|deploy'),
      runs('git docker podman helm', 'push', `!${flag('n')}`),
      runs('gh glab', '(?:release|gist|pr|issue|mr) (?:create|comment|merge)'),
      runs('terraform tofu pulumi kubectl oc helm', 'apply|up|install|upgrade|rollback'),
      runs('vercel netlify fly flyctl firebase wrangler serverless sls cdk sam gcloud', 'deploy|--prod'),
    ],
  },
  {
    id: 'context.stop',
    level: 'medium',
    reason: 'Stops or removes a process, a container or a package.',
    when: [
      runs('kill pkill killall taskkill', '!-0|-l'),
      runs('systemctl service launchctl', 'stop|restart|disable|mask|unload'),
      runs('docker podman', 'rm|rmi|stop|kill|prune'),
      runs('apt apt-get dnf yum brew', 'remove|purge|uninstall'),
    ],
  },
  {
    id: 'context.unknown-code',
    level: 'medium',
    reason: 'Runs a command that is only put together when it runs.',
    when: [({ program }) => program === UNKNOWN],
  },
];
