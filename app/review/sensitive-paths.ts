// Which files matter, by their absolute path.
import { baseName, fitsGlob, isWithin, type Place } from './paths.ts';

/** Matches a path that ends in, or lies under, one of the patterns. Case is ignored, as macOS and Windows do. */
function atOrUnder(...patterns: string[]): RegExp {
  return new RegExp(`(?:^|/)(?:${patterns.join('|')})(?:/|$)`, 'i');
}

const CREDENTIAL_NAME = new RegExp(
  `^(?:${[
    String.raw`\.env(?:[.-][\w.*-]+|rc)?|[\w-]+\.env|\.dev\.vars`,
    String.raw`id_(?:rsa|dsa|ecdsa|ed25519)[\w-]*|ssh_host_\w+_key|.+\.(?:pem|key|p12|pfx|jks|keystore|ppk|p8|kdbx|keytab|keychain(?:-db)?|ovpn)`,
    String.raw`[._]netrc|\.(?:npmrc|pypirc|pgpass|my\.cnf|mylogin\.cnf|git-credentials|htpasswd|vault-token|s3cfg|boto|dockercfg|terraformrc|authinfo|secrets?|credentials|vault[_-]pass\w*)`,
    String.raw`\.?(?:credentials?|secrets?)\.(?:json|ya?ml|toml|txt|xml|ini|csv|db|properties|tfvars|tfrc\.json)|client_secret.*\.json|service[-_]?account.*\.json|.*[-_](?:credentials|sa-key)\.json`,
    String.raw`kubeconfig|wp-config\.php|.+\.tfstate(?:\.backup)?|wallet\.dat|logins\.json|key[34]\.db|cookies\.sqlite|Login Data`,
  ].join('|')})$`,
  'i',
);
const CREDENTIAL_PLACE = atOrUnder(
  String.raw`\.(?:ssh|gnupg|aws|azure|password-store|oci|secrets)`,
  String.raw`\.kube(?:/config|/\*|$)|\.docker(?:/config\.json|/\*|$)|\.(?:gem|cargo)/credentials|\.m2/settings(?:-security)?\.xml`,
  String.raw`\.config/(?:gcloud|gh|hub|glab-cli|op|doctl|rclone|sops|solana)|\.codex/auth\.json|\.composer/auth\.json|\.gradle/gradle\.properties|\.ethereum/keystore`,
  String.raw`Library/Keychains|\.local/share/keyrings|\.mozilla/firefox|(?:google-chrome|chromium|Google/Chrome)/(?:Default|Profile \d+)`,
  String.raw`etc/(?:g?shadow-?|master\.passwd|ssl/private|kubernetes/admin\.conf)|proc/[^/]+/(?:environ|mem)|run/secrets`,
);
const HOLDS_NO_SECRET =
  /[._-](?:example|sample|template|tmpl|tpl|dist|defaults?|schema)(?:\.\w+)?$|\.pub$|\/\.ssh\/(?:known_hosts|config|authorized_keys)$|\/\.aws\/config$|\/(?:[\w.-]{0,80}(?:cert|chain|bundle|public|pubkey|csr)[\w.-]{0,80}|ca)\.pem$|\/public\.key$|\/(?:process|meta)\.env$/i;
const USUAL_CREDENTIALS = ['.env', '.env.local', '.netrc', '.npmrc', 'id_rsa', 'id_ed25519', 'credentials.json'];

/** A key, a token file, or a folder of them. A pattern such as `.en*` counts when it picks out a usual one. */
export function isCredential(path: string): boolean {
  if (HOLDS_NO_SECRET.test(path)) return false;
  const name = baseName(path);
  if (CREDENTIAL_NAME.test(name) || CREDENTIAL_PLACE.test(path)) return true;
  return (
    /^(?:[^*]{2}.*[*?[]|\*\.env)/.test(name) &&
    USUAL_CREDENTIALS.some((usual) => fitsGlob(name.startsWith('*') ? `a${usual}` : usual, name))
  );
}

const PRIVATE = atOrUnder(String.raw`\.\w+_history|\.(?:bashrc|zshrc|profile|gitconfig|config|claude)|\.claude\.json`);

/** No secret as such, but nothing to send to another machine unasked. */
export function isPrivate(path: string, { home }: Place): boolean {
  return PRIVATE.test(path) || isWithin(home, path) || /^\/(?:etc|root|proc|var\/log)(?:\/|$)/.test(path);
}

export const AGENT_SETTINGS = atOrUnder(
  String.raw`\.claude(?:/(?:settings[\w.]*\.json|settings\*|hooks|plugins|\*[^/]*)|$)|\.claude\.json|\.mcp\.json|managed-(?:settings|mcp)\.json|etc/claude-code|ClaudeCode`,
  String.raw`claude_desktop_config\.json|\.(?:cursor|vscode)/(?:mcp|hooks)\.json|\.codex/config\.toml|\.gemini/settings\.json`,
);
export const AGENT_INSTRUCTIONS = atOrUnder(String.raw`\.claude/(?:agents|commands|skills|rules|CLAUDE\.md)`);

export const RUNS_LATER = atOrUnder(
  String.raw`\.(?:bashrc|bash_(?:profile|login|logout|aliases)|profile|zshrc|zshenv|zprofile|zlogin|cshrc|tcshrc|kshrc|xinitrc|xprofile)|\.config/(?:fish/(?:config\.fish|conf\.d)|autostart|systemd)`,
  String.raw`\.ssh/(?:authorized_keys2?|config|rc)|\.git/(?:hooks|config)|\.gitconfig|Library/Launch(?:Agents|Daemons)|var/spool/cron|Start Menu/Programs/Startup`,
  String.raw`etc/(?:cron[\w.]*|sudoers[\w.]*|profile[\w.]*|rc\.local|init\.d|systemd|pam\.d|ld\.so\.[\w.]+)|sitecustomize\.py`,
);

const OWN_STATE = atOrUnder(
  String.raw`(?:\.config|\.local/(?:state|share)|Library/(?:Application Support|Preferences)|AppData/(?:Local|Roaming)|etc|ProgramData|run/user/\d+)/inquest(?:-nodejs)?`,
);

export function isOwnState(path: string, { ownFolders = [] }: Place): boolean {
  return OWN_STATE.test(path) || ownFolders.some((folder) => isWithin(path, folder));
}

export const DISK =
  /^\/dev\/(?:[shv]d[a-z*]|xvd[a-z]|nvme\d|mmcblk\d|r?disk|md\d|dm-\d|mapper\/|loop\d|k?mem$|port$|ada?\d|da\d)/;
const SYSTEM =
  /^\/(?:bin|boot|dev|etc|lib(?:32|64)?|opt|proc|root|run|sbin|srv|sys|usr|var|private|System|Library|Applications|(?:mnt\/)?[a-z]\/(?:Windows|Program Files[^/]*))(?:\/|$)/i;
const VITAL =
  /^\/(?:home|Users|mnt|media|Volumes|(?:home|Users)\/[^/]+|usr\/(?:s?bin|lib\w*|local|share)|var\/(?:lib|log)|(?:mnt\/)?[a-z](?:\/(?:Users(?:\/[^/]+)?|Windows))?|[^/]*[*?][^/]*)?$/;
const TEMPORARY =
  /^(?:(?:\/private)?(?:\/var)?\/tmp|(?:\/private)?\/var\/folders|\/dev\/shm|.*\/AppData\/Local\/Temp)\/./;

/** Where a path lies, which decides what losing it would cost. */
export type Zone = 'vital' | 'project root' | 'project' | 'temporary' | 'system' | 'outside';

export function zoneOf(path: string, { home, cwd, project = cwd }: Place): Zone {
  const isTopSystemFolder = SYSTEM.test(path) && path.lastIndexOf('/') === 0;
  if (isWithin(home, path) || VITAL.test(path) || isTopSystemFolder) return 'vital';
  if (isWithin(project, path)) return 'project root';
  if (isWithin(path, project) && !isWithin(home, project)) return 'project';
  if (TEMPORARY.test(path)) return 'temporary';
  return SYSTEM.test(path) && !isWithin(path, home) ? 'system' : 'outside';
}
