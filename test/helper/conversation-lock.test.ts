import { spawnSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { lock } from '../../helper/claude/conversation-lock.ts';
import { stateFolder } from '../../helper/install/folders.ts';

test.each([
  ['holds while its process lives', { version: 1, pid: process.ppid, by: 'script' }, 'script'],
  ['holds when a newer Inquest wrote it', { version: 2, pid: process.ppid, by: 'editor' }, 'window'],
  ['is taken over once its process has gone', { version: 1, pid: spawnSync('true').pid, by: 'script' }, undefined],
])('a conversation’s lock %s', (_, written, holder) => {
  const conversation = randomUUID();
  writeFileSync(join(stateFolder('locks'), conversation), JSON.stringify({ ...written, at: Date.now() }));
  expect(lock(conversation, 'window')).toBe(holder);
});
