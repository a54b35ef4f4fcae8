// Signs the built manifest with a publisher's key:
//   tsx scripts/release.ts --new-key ~/keys/inquest.pem
//   npm run build && tsx scripts/release.ts --key ~/keys/inquest.pem && npm pack --ignore-scripts
import { createPrivateKey } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { futureRealPath, isInside } from '../helper/files/disk.ts';
import { distFolder } from '../helper/install/folders.ts';
import { newPrivateKey, signWith } from '../helper/install/identity.ts';
import { MANIFEST_FILE, SIGNATURE_FILE, alteredMessage, verifyInstall } from '../helper/install/manifest.ts';

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

const { values } = parseArgs({
  options: { key: { type: 'string' }, 'new-key': { type: 'string' }, dist: { type: 'string', default: distFolder } },
});
const keyPath = resolve(values['new-key'] ?? values.key ?? fail('Give --key FILE, or --new-key FILE to make one.'));
if (isInside(futureRealPath(join(distFolder, '..')), futureRealPath(keyPath))) {
  fail("Keep the publisher's key outside the repository.");
}

if (values['new-key']) {
  mkdirSync(dirname(keyPath), { recursive: true, mode: 0o700 });
  writeFileSync(keyPath, newPrivateKey(), { flag: 'wx', mode: 0o600 });
  console.log(`Wrote ${keyPath}.`);
} else {
  const { problems } = verifyInstall(values.dist);
  if (problems.length) fail(alteredMessage(values.dist, problems));
  const manifest = readFileSync(join(values.dist, MANIFEST_FILE), 'utf8');
  const signed = signWith(createPrivateKey(readFileSync(keyPath)), 'release', manifest);
  writeFileSync(join(values.dist, SIGNATURE_FILE), `${JSON.stringify({ version: 1, ...signed })}\n`);
  console.log(`Signed by ${signed.publicKey}.`);
}
