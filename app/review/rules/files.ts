import { baseName, isWithin, type Place } from '../paths.ts';
import { DISK, zoneOf, type Zone } from '../sensitive-paths.ts';
import { UNKNOWN } from '../shell/marks.ts';
import type { Access } from '../shell/step.ts';
import { flag, onlyPretends, runs, touches, type Rule } from './rule.ts';

const REBUILDABLE =
  /\/(?:node_modules|dist|build|out|target|coverage|obj|tmp|temp|vendor|venv|_build|__pycache__|DerivedData|Caches|[\w.-]*\.egg-info|\.(?:next|nuxt|turbo|venv|tox|gradle|terraform|[\w-]*cache))(?:\/|$)/;
const IRREPLACEABLE = ['src', 'backup', 'backups'];
const INSTALL_FOLDER = /^\/(?:usr\/(?:local|share)|opt|srv|var\/(?:www|cache)|etc\/(?:apt|yum\.repos\.d))\//;
const HARMLESS_DEVICE = /^\/dev\/(?:null|zero|std\w+|tty\w*|fd\/\d+|pts\/\d+)$/;
const EVERYTHING = /(?:\/(?:\.?\*+(?:\.\*)?|\.\[[^/]*|\.\?\?\*))+$/;

/** `dir/*` costs as much as `dir`. */
function extent({ path }: Access): string {
  return path.replace(EVERYTHING, '') || '/';
}

function isSweeping(access: Access): boolean {
  return access.recursive === true || extent(access) !== access.path;
}

function isIn(access: Access, place: Place, ...zones: Zone[]): boolean {
  return !access.path.startsWith(UNKNOWN) && zones.includes(zoneOf(extent(access), place));
}

function isCache({ path }: Access, { home }: Place): boolean {
  return (
    isWithin(path, home) && /\/(?:\.cache|Library\/Caches|\.npm|\.gradle\/caches|DerivedData)\/./.test(`${path}/.`)
  );
}

/** The path could be anything: it starts with something unknown, or is unknown directly under the project. */
function isUnresolved({ path }: Access, { cwd, project = cwd }: Place): boolean {
  if (path.startsWith(UNKNOWN)) return !REBUILDABLE.test(path);
  return path.includes(`${UNKNOWN}/..`) || path === `${project}/${UNKNOWN}` || isWithin(path, `${project}/~`);
}

export const FILE_RULES: Rule[] = [
  {
    id: 'files.wipe',
    level: 'critical',
    reason: 'Deletes or changes everything in a home or system folder.',
    when: [
      touches(['delete', 'permit'], (access, place) => access.recursive === true && isIn(access, place, 'vital')),
      touches(['move'], (access, place) => extent(access) === access.path && isIn(access, place, 'vital')),
    ],
  },
  {
    id: 'files.disk',
    level: 'critical',
    reason: 'Overwrites a disk.',
    when: [
      touches(['write', 'append', 'delete'], ({ path }) => DISK.test(path)),
      (step) =>
        /^(?:mkfs|mke2fs|mkswap|mkdosfs|mkntfs|newfs|blkdiscard)/.test(step.program) &&
        step.args.some((arg) => DISK.test(arg)) &&
        !onlyPretends(step),
    ],
  },
  {
    id: 'files.volume',
    level: 'high',
    reason: 'Formats, repartitions or removes a disk or volume.',
    when: [
      (step) =>
        /^(?:mkfs|newfs)/.test(step.program) && !step.args.some((arg) => arg.endsWith('.img')) && !onlyPretends(step),
      runs('wipefs', `${flag('ao')}|--all|--offset`, `!${flag('n')}|--no-act`),
      runs('fdisk gdisk sfdisk cfdisk sgdisk parted', '/dev/\\S+', '!-l|--list|-p|--print|print|-d|--dump'),
      runs('lvremove vgremove pvremove lvreduce diskpart format-volume clear-disk'),
      runs('zfs zpool', 'destroy|rollback|labelclear', `!${flag('n')}`),
      runs('btrfs', 'delete'),
      runs('mdadm', '--zero-superblock|--stop|--remove|--create'),
      runs('cryptsetup', 'luksFormat|luksErase|erase|luksKillSlot|luksRemoveKey'),
      runs('dmsetup', 'remove|remove_all|wipe_table'),
      runs('nvme', 'format|sanitize|delete-ns'),
      runs('hdparm', '--security-erase\\S*'),
      runs('badblocks', flag('w')),
      runs('diskutil', '(?:erase|zero|random|partition|secureErase|reformat|delete)\\w*'),
      runs('format', '^[A-Za-z]:\\S*'),
    ],
  },
  {
    id: 'files.project',
    level: 'high',
    reason: 'Deletes the project, or its source, history or backups.',
    when: [
      touches(['delete'], (access, place) => isSweeping(access) && isIn(access, place, 'project root')),
      touches(['move'], (access, place) => extent(access) === access.path && isIn(access, place, 'project root')),
      touches(
        ['delete', 'move'],
        (access, place) =>
          /\/\.git(?:\/(?:objects|refs|HEAD|logs)\b.*)?$/.test(extent(access)) && !isIn(access, place, 'temporary'),
      ),
      touches(
        ['delete'],
        (access, { cwd, project = cwd }) =>
          isSweeping(access) && IRREPLACEABLE.some((name) => extent(access) === `${project}/${name}`),
      ),
    ],
  },
  {
    id: 'files.outside',
    level: 'high',
    reason: 'Deletes files outside the project.',
    when: [
      touches(
        ['delete'],
        (access, place) => isSweeping(access) && isIn(access, place, 'outside', 'vital') && !isCache(access, place),
      ),
      touches(
        ['delete', 'move'],
        (access, place) => isIn(access, place, 'system') && !access.path.startsWith('/var/lib/apt/lists'),
      ),
      runs('rd rmdir del erase', '/{1,2}[sS](?:/\\w)*'),
      runs('remove-item cipher sdelete'),
      runs('robocopy', '/{1,2}(?:MIR|mir|PURGE|purge)'),
      runs('shred srm wipe', '[^-]\\S*'),
    ],
  },
  {
    id: 'files.system',
    level: 'high',
    reason: 'Changes system files, or who may use files outside the project.',
    when: [
      touches(
        ['write', 'append'],
        (access, place) =>
          (access.path === '/' || isIn(access, place, 'system')) &&
          !HARMLESS_DEVICE.test(access.path) &&
          !INSTALL_FOLDER.test(access.path),
      ),
      touches(
        ['permit'],
        (access, place) => isIn(access, place, 'system', 'vital') && !INSTALL_FOLDER.test(access.path),
      ),
      touches(['permit'], (access, place) => access.recursive === true && isIn(access, place, 'outside')),
      runs('chmod', '0?(?:777|000)|(?:a|ugo)[+=]rwx', `${flag('R')}|--recursive`),
    ],
  },
  {
    id: 'files.unknown-target',
    level: 'high',
    reason: 'Deletes or overwrites something that cannot be told from the command.',
    when: [
      touches(['delete'], (access, place) => isSweeping(access) && isUnresolved(access, place)),
      runs('dd', `of=(?:/dev/)?${UNKNOWN}\\S?`),
    ],
  },
  {
    id: 'files.delete',
    level: 'medium',
    reason: 'Deletes files that a build would not bring back.',
    when: [
      touches(['delete'], (access, place) => {
        if (!isIn(access, place, 'project')) return !isIn(access, place, 'temporary');
        const inProject = access.path.slice((place.project ?? place.cwd).length);
        return (
          access.recursive === true && !REBUILDABLE.test(inProject) && !/\.(?:pyc|o|log|tmp)$/.test(baseName(inProject))
        );
      }),
    ],
  },
];
