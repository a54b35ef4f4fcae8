// What cannot be known without running a command is stood in for by one private-use character. Being text, a mark
// travels through variables, pipes, files and nested shells just as the real value would.

export const UNKNOWN = '\uE000';
/** The contents of a credentials file. */
export const SECRET = '\uE001';
/** A token from the environment or from a tool that issues them. Using one to sign in is normal. */
export const TOKEN = '\uE002';
/** The environment, a history file, a whole home folder. */
export const PRIVATE = '\uE003';
/** Downloaded or decoded text. */
export const FOREIGN = '\uE004';

const MARKS = [SECRET, TOKEN, PRIVATE, FOREIGN];

/** Unknown text that was made from `sources`, and so keeps their marks. */
export function derivedFrom(...sources: string[]): string {
  return UNKNOWN + MARKS.filter((mark) => sources.some((source) => source.includes(mark))).join('');
}

export function withoutMarks(text: string): string {
  return text.replace(/[\uE000-\uE004]+/g, '$(…)');
}

const SECRET_VARIABLE =
  /(?:^|_)(?:SECRETS?|TOKEN|PASSWORD|PASSWD|PASS|PAT|CREDENTIALS?|(?:API|ACCESS|PRIVATE|SECRET|SIGNING|MASTER|AUTH|ENCRYPTION)_?KEY|PGPASSWORD)(?:_(?!FILE|PATH|NAME|DIR|URL|ARN)|$)|^(?:DATABASE|DB|REDIS|MONGO\w*)_UR[LI]$|^(?:AWS|STRIPE|OPENAI|ANTHROPIC|SSH)_KEY$/i;

/** The value of a variable that the command itself did not set. */
export function inheritedValue(name: string): string {
  return SECRET_VARIABLE.test(name) ? UNKNOWN + TOKEN : UNKNOWN;
}
