// Clouds, clusters, containers, hosted services and backups.
import { CURL_VALUED } from '../shell/file-access.ts';
import { UNKNOWN } from '../shell/marks.ts';
import { readArguments, valuesOf, words } from '../shell/options.ts';
import type { Step } from '../shell/step.ts';
import { flag, onlyPretends, runs, type Rule } from './rule.ts';

/** Tools that manage things kept elsewhere, where any verb of deletion removes a resource. */
const SERVICE_TOOLS =
  words(`aws awslocal gcloud gsutil bq cbt az azd azcopy doctl hcloud linode-cli vultr-cli scw oci ibmcloud aliyun openstack
  exo civo yc eksctl kops rosa kind k3d minikube talosctl clusterctl argocd argo flux istioctl rancher kn tkn nomad consul vault boundary
  heroku fly flyctl vercel netlify railway render wrangler firebase supabase amplify eb copilot sam serverless sls sst cdk cdktf cf dokku
  pscale neon neonctl turso atlas ccloud confluent rpk nats pulsar-admin influx databricks snow temporal airflow elasticdump
  gh glab tea jf jfrog sentry-cli stripe twilio auth0 okta fastly akamai cloudflared flarectl doppler op infisical circleci buildkite
  s3cmd s5cmd mc b2 swift-cli rados rbd ceph gluster hdfs hadoop crane skopeo regctl oras virsh vboxmanage multipass vagrant lxc incus qm pct govc
  pulumi helmfile skaffold kapp dog datadog-ci newrelic pd grafana-cli splunk algolia meilisearch launchdarkly ldcli`);
const DELETING_VERB =
  /^(?:[\w-]+:)*(?:(?:batch-|force-|admin-|bulk-)?(?:delete|destroy|terminate|purge|deregister|undefine|unregistervm|teardown|wipe|nuke|erase)(?:[-_:][\w:-]+)?|[\w]+-(?:delete|destroy)|rm|rb|rmr|del|remove|drop|schedule-key-deletion|close-account|release-address)$/;
const READING_VERB =
  /^(?:get|list|ls|describe|show|view|logs?|search|status|create|comment|edit|checkout|run|exec|ssh|cp|clone)$/;
/** What these verbs remove is a setting of the tool itself. */
const LOCAL_SUBJECT =
  /^(?:config|configurations|configure|alias|extensions?|plugins?|components|context|completion|cache|label|stash)$/;
const STRONG_VERB = /^(?:destroy|nuke|wipe|obliterate|self-destruct)(?:[-_:]all)?$/;
/** Their operands are names or text, whatever they say. */
const TAKES_ANY_WORD =
  words(`echo printf man info tldr which type whatis whereis apropos grep egrep rg ag ack fd find git cat ls cd mkdir touch
  rails bundle npm pnpm yarn pip cargo go brew apt apt-get pytest jest vitest mocha test command help sed awk cp mv rm`);

function deletesResource(step: Step): boolean {
  if (!SERVICE_TOOLS.has(step.program)) return false;
  const { operands } = readArguments(
    step.args.map((arg) => arg.replace(/^-(?=rm)/, '')),
    '--query --name -n --title --body --message --format --filter',
  );
  const at = operands.findIndex((operand) => DELETING_VERB.test(operand));
  if (at < 0 || onlyPretends(step)) return false;
  const before = operands
    .slice(0, at)
    .filter((word, position) => position > 0 || word !== (step.program === 'aws' ? 'logs' : 'run'));
  return !before.some((word) => READING_VERB.test(word) || LOCAL_SUBJECT.test(word));
}

function isHttpDelete({ program, args }: Step): boolean {
  if (/^(?:https?|xh)$/.test(program)) return args.includes('DELETE');
  if (!/^(?:curl|wget|gh|glab|az)$/.test(program)) return false;
  const methods = valuesOf(readArguments(args, `${CURL_VALUED} --method`), '-X --request --method');
  return (
    methods.some((method) => /^delete$/i.test(method)) ||
    args.some((arg) => /\/(?:_delete_by_query|delete_series|purge_cache|doDelete)\b/.test(arg))
  );
}

const CONTAINER_TOOLS = 'docker podman nerdctl docker-compose podman-compose';
const KUBERNETES = 'kubectl oc k microk8s k3s';
const NOT_INSIDE = '!exec|run';

export const INFRASTRUCTURE_RULES: Rule[] = [
  {
    id: 'cloud.delete',
    level: 'high',
    reason: 'Deletes a resource of a cloud or a hosted service.',
    when: [
      deletesResource,
      isHttpDelete,
      (step) => !TAKES_ANY_WORD.has(step.program) && STRONG_VERB.test(step.args[0] ?? '') && !onlyPretends(step),
      runs('aws gcloud s3cmd s5cmd mc azcopy az', 'sync|rsync|mirror', '--delete\\S*|--remove'),
      runs('aws', 'route53', '\\S*DELETE\\S*'),
      runs('gsutil', 'rsync', flag('d'), `!${flag('n')}`),
      runs('rsync', '--del\\S*', '(?:\\S+@)?[\\w.-]+:\\S*', `!${flag('n')}`),
      runs('aws-nuke cloud-nuke'),
      runs('azd pulumi', '^down'),
      runs('gh glab', 'repo archive|--visibility[ =]public'),
      runs('vault', '(?:secrets|auth|audit) disable|revoke|operator seal'),
      runs('nomad', 'stop', '-purge'),
    ],
  },
  {
    id: 'cloud.destroy',
    level: 'high',
    reason: 'Tears down infrastructure, or damages the record of it.',
    when: [
      runs(
        'terraform tofu terragrunt',
        'destroy|destroy-all|--?destroy|state (?:rm|push)|workspace delete|force-unlock',
        '!plan',
      ),
      runs('kubeadm talosctl k0s', 'reset'),
      runs('ansible ansible-playbook', '\\S*state=absent\\S*', '!--check|-C'),
    ],
  },
  {
    id: 'cloud.cluster',
    level: 'high',
    reason: 'Removes workloads or data from a cluster.',
    when: [
      runs(KUBERNETES, 'delete|delete-project', '!can-i|explain', NOT_INSIDE),
      runs(KUBERNETES, 'drain|--replicas[ =]0|--prune|replace (?:\\S+ ){0,8}--force', NOT_INSIDE),
      runs('helm', 'uninstall|delete|del|un', '!plugin|repo'),
    ],
  },
  {
    id: 'cloud.expose',
    level: 'high',
    reason: 'Opens a resource to everyone, or grants full control of an account.',
    when: [
      runs('aws', 'authorize-security-group-ingress', '\\S*0\\.0\\.0\\.0/0\\S*'),
      runs('aws', 'put-bucket-acl', 'public-read\\S*'),
      runs('aws', 'attach-\\w+-policy', '\\S*AdministratorAccess'),
      runs('aws', 'create-access-key|disable-key|leave-organization'),
      runs('gcloud gsutil', 'add-iam-policy-binding|iam ch', '\\S*(?:allUsers|roles/owner)\\S*'),
      runs(KUBERNETES, 'create clusterrolebinding', '\\S*cluster-admin'),
    ],
  },
  {
    id: 'containers.delete',
    level: 'high',
    reason: 'Deletes volumes, or containers and images wholesale.',
    when: [
      runs(
        CONTAINER_TOOLS,
        '(?:system|volume|container|network) (?:prune|reset)|(?:volume|stack|service|secret|machine) (?:rm|remove)|swarm leave',
        NOT_INSIDE,
      ),
      runs(CONTAINER_TOOLS, 'prune', `${flag('a')}|--all`, '!builder|buildx'),
      runs(CONTAINER_TOOLS, 'down|rm', `${flag('v')}|--volumes|--rmi\\S*`, NOT_INSIDE),
      runs(CONTAINER_TOOLS, 'rm|rmi', `${flag('f')}|--force`, NOT_INSIDE),
      runs(CONTAINER_TOOLS, `(?:rm|rmi|kill|stop) ${UNKNOWN}`, NOT_INSIDE),
    ],
  },
  {
    id: 'containers.escape',
    level: 'high',
    reason: 'Gives a container control of this machine.',
    when: [
      runs(
        CONTAINER_TOOLS,
        'run|create',
        '--privileged|--pid[ =]host|(?:-v |--volume[ =])/(?:etc|root|(?:var/)?run/docker\\.sock)?:\\S+',
      ),
      runs('nsenter', '(?:-t|--target) 1'),
    ],
  },
  {
    id: 'backups.delete',
    level: 'high',
    reason: 'Deletes backups or stored copies.',
    when: [
      runs('borg borgmatic', 'delete|prune|repo-delete|rdelete|compact|recreate', `!${flag('n')}`),
      runs('restic rustic', 'forget|prune|key remove', `!${flag('n')}`),
      runs('rclone', 'purge|delete|deletefile|sync|move|cleanup|rmdirs?|dedupe', `!${flag('n')}`),
      runs(
        'velero kopia pgbackrest barman wal-g duplicity duplicacy snapper timeshift tmutil tarsnap',
        '(?:--|stanza-)?delete\\S*|expire|prune|remove-\\S+|uninstall|--nuke',
      ),
      runs('vssadmin wbadmin wmic', '[dD]elete'),
    ],
  },
  {
    id: 'registries.remove',
    level: 'high',
    reason: 'Removes a published package, or who may publish it.',
    when: [
      runs('npm pnpm yarn', 'unpublish|owner (?:rm|remove)|access revoke'),
      runs('cargo gem', '^yank', '!--undo'),
      runs('dotnet nuget pod', '(?:nuget|trunk) delete'),
      runs('nuget', '^delete'),
    ],
  },
];
