import { isUtf8 } from 'node:buffer';
import { Command } from 'commander';
import { UsageError } from '../../log/usage-error.ts';
import { maskStream } from '../../review/mask-stream.ts';
import { createMasker, type Masker } from '../../review/masker.ts';
import { loadMaskKey } from '../../store/mask-key.ts';
import { openFolderStore } from '../folder-store.ts';
import type { Host } from '../host.ts';
import { maskColumns } from '../mask-columns.ts';
import { write } from '../terminal.ts';

/** The first bytes, in hexadecimal, of input in which secrets would pass unseen, and how to make it readable. */
const OPAQUE_INPUT: [start: RegExp, problem: string][] = [
  [/^(?:1f8b|28b52ffd|504b0304|425a683|fd377a58)/, 'is compressed. Unpack it first, as in: zcat app.log.gz'],
  [
    /^(?:fffe|feff|(?:(?!00)..00){4}|(?:00(?!00)..){4})/,
    'is UTF-16. Convert it first, as in: iconv -f UTF-16 -t UTF-8 app.log',
  ],
];

async function* readableInput(): AsyncGenerator<Buffer> {
  let isFirst = true;
  for await (const chunk of process.stdin as AsyncIterable<Buffer>) {
    const opaque = isFirst && OPAQUE_INPUT.find(([start]) => start.test(chunk.toString('hex', 0, 8)));
    if (opaque) throw new Error(`The input ${opaque[1]} | inquest redact`);
    isFirst = false;
    yield chunk;
  }
}

/** A character for each byte, so that whatever is not masked is written back exactly. */
async function* bytesAsText(chunks: AsyncIterable<Buffer>): AsyncGenerator<string> {
  for await (const chunk of chunks) yield chunk.toString('latin1');
}

/** UTF-8 is masked as the text that it spells, so that a secret gets the placeholder that it has everywhere else. */
function maskBytes(mask: Masker['mask'], piece: string): string {
  const bytes = /[\x80-\xff]/.test(piece) && Buffer.from(piece, 'latin1');
  return bytes && isUtf8(bytes) ? Buffer.from(mask(bytes.toString())).toString('latin1') : mask(piece);
}

export const command = (host: Host): Command =>
  new Command('redact')
    .description('copy standard input to standard output with secrets masked')
    .option('--personal-data', 'also mask e-mail addresses, IP addresses and user names in home paths')
    .addHelpText(
      'after',
      '\nExamples:\n  inquest redact < app.log > shareable.log\n  kubectl logs api | inquest redact --personal-data',
    )
    .action(async ({ personalData = false }: { personalData?: boolean }) => {
      if (process.stdin.isTTY) throw new UsageError('redact reads standard input. Try: inquest redact < app.log');
      const key = await loadMaskKey(openFolderStore(await host.storeFolder()));
      const masker = createMasker({ key, personalData });
      const input = bytesAsText(maskColumns(readableInput(), masker));
      for await (const masked of maskStream(input, (piece) => maskBytes(masker.mask, piece))) {
        await write(Buffer.from(masked, 'latin1'));
      }
    });
