import { WordTable } from './word-table.ts';

const MONTH_NAMES = 'january february march april may june july august september october november december'.split(' ');
const WEEKDAY_NAMES = 'monday tuesday wednesday thursday friday saturday sunday'.split(' ');

/** Short names in German, French, Spanish, Portuguese, Italian and Dutch, where they are not the English ones. */
const LOCAL_MONTHS =
  'janv ene gen,févr fev,mär mrz märz mars mrt,avr avril abr,mai mag mei,juin juni giu,juil juli lug,août ago,sept set,okt out ott,nov,dez déc dic';

/** Months from 1, by name or its short form. */
export const MONTHS = new WordTable<number>([
  ...MONTH_NAMES.flatMap((name, at) => [name, name.slice(0, 3)].map((word) => [word, at + 1] as const)),
  ...LOCAL_MONTHS.split(',').flatMap((words, at) => words.split(' ').map((word) => [word, at + 1] as const)),
]);

export const WEEKDAYS = new WordTable(
  WEEKDAY_NAMES.flatMap((name) => [name, name.slice(0, 3)].map((word) => [word, true] as const)),
);

/** What comes before the slash in the name of a zone. */
export const ZONE_AREAS = new WordTable(
  'africa america antarctica arctic asia atlantic australia etc europe indian pacific'
    .split(' ')
    .map((word) => [word, true] as const),
);

// oxfmt-ignore
const ZONE_HOURS = {
  Z: [0], UT: [0], UTC: [0], GMT: [0],
  WET: [0], WEST: [1], BST: [1], CET: [1], CEST: [2], MET: [1], MEST: [2], MEZ: [1], MESZ: [2],
  EET: [2], EEST: [3], MSK: [3], MSD: [4], TRT: [3], IDT: [3], WAT: [1], CAT: [2], SAST: [2], EAT: [3],
  GST: [4], PKT: [5], IST: [5.5, 2, 1], NPT: [5.75], ICT: [7], WIB: [7], WITA: [8], WIT: [9],
  HKT: [8], SGT: [8], MYT: [8], PHT: [8], JST: [9], KST: [9],
  AWST: [8], ACST: [9.5], ACDT: [10.5], AEST: [10], AEDT: [11], NZST: [12], NZDT: [13],
  BRT: [-3], BRST: [-2], ART: [-3], NST: [-3.5], NDT: [-2.5], AST: [-4, 3], ADT: [-3],
  EST: [-5], EDT: [-4], CST: [-6, 8], CDT: [-5], MST: [-7], MDT: [-6], PST: [-8], PDT: [-7],
  AKST: [-9], AKDT: [-8], HST: [-10],
};

/** Hours ahead of UTC. A word with several meanings lists the most usual first. */
export const ZONE_WORDS = new WordTable<number[]>(Object.entries(ZONE_HOURS));
