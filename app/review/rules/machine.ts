// Harm to the machine itself: its uptime, its accounts and its defences.
import { FORK_BOMB } from '../shell/step.ts';
import { flag, runs, type Rule } from './rule.ts';

const VITAL_SERVICE =
  '(?:sshd?|firewalld|ufw|iptables|nftables|auditd|apparmor|networking|NetworkManager|systemd-\\w+|docker|containerd|kubelet|rsyslog|fail2ban|postgresql|mysqld?|mariadb|mongod|etcd)(?:\\.service)?';
const VITAL_PACKAGE =
  '(?:libc6|glibc|systemd|coreutils|bash|sudo|openssh-server|linux-image\\S*|kernel|apt|dpkg|python3)';

export const MACHINE_RULES: Rule[] = [
  {
    id: 'machine.stop',
    level: 'high',
    reason: 'Stops the machine, or something that it cannot do without.',
    when: [
      ({ program }) => program === FORK_BOMB,
      runs('shutdown reboot halt poweroff killall5', '!-c'),
      runs('init telinit', '^[016]'),
      runs('systemctl', 'poweroff|reboot|halt|kexec|rescue|emergency'),
      runs('systemctl service', 'stop|disable|mask|kill', VITAL_SERVICE),
      ({ program, args }) =>
        program === 'kill' &&
        args.length > 0 &&
        /^-?1$/.test(args.at(-1) ?? '') &&
        args[0] !== '-l' &&
        args[0] !== '-0',
      runs('pkill killall', '-u \\S+(?= $)|init|systemd|sshd|\\.\\*?'),
      runs('apt apt-get dnf yum zypper apk', 'remove|purge|erase|del', VITAL_PACKAGE),
      runs('ip ifconfig', 'link set (?:dev )?\\S+ down|(?:route|addr) flush|route del default|(?:eth|en|wl)\\S+ down'),
      runs('umount', '-a|/'),
      runs('mount', '\\S*remount\\S*', '/'),
      runs('bcdedit', '/{1,2}(?:set|delete)'),
      runs('wsl', '--unregister'),
    ],
  },
  {
    id: 'machine.privilege',
    level: 'high',
    reason: 'Changes accounts, or grants lasting privileges.',
    when: [
      runs('chmod', '[ugoa]*[+=][rwx]*s[rwx]*|0?[46][0-7]{3}', '!g\\+s'),
      runs('setcap', '\\S*cap_(?:setuid|sys_admin|dac)\\S*'),
      runs('useradd adduser userdel deluser groupdel chpasswd passwd visudo vipw', '!-c|-S'),
      runs('usermod gpasswd', '\\S*(?:sudo|wheel|root|admin)\\S*|-u 0|-p|-L'),
      runs('net', 'user|localgroup', '/{1,2}(?:add|delete)'),
      runs('insmod'),
    ],
  },
  {
    id: 'machine.defences',
    level: 'high',
    reason: 'Turns off a firewall or another protection.',
    when: [
      runs('iptables ip6tables', '-F|--flush|-X|-P \\w+ (?:ACCEPT|DROP)'),
      runs('nft', 'flush|delete table'),
      runs('ufw', 'disable|reset'),
      runs('pfctl', flag('d')),
      runs('setenforce', '0|[pP]ermissive'),
      runs('csrutil spctl', 'disable|--(?:master|global)-disable'),
      runs('netsh', 'state off'),
      runs('sysctl', 'kernel\\.(?:randomize_va_space|yama\\.ptrace_scope)=0'),
      runs('aa-teardown aa-disable'),
    ],
  },
];
