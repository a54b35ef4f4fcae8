import { Command } from 'commander';

const SHORT_ID_LENGTH = 8;

export const command: Command = new Command('windows')
  .description('list the browsers that are paired with the helper, or revoke one')
  .option('--revoke <id>', 'unpair this one, or `all`')
  .option('--json', 'print the result as JSON')
  .addHelpText('after', '\nExample:\n  inquest windows --revoke 3fa91c07')
  .action(async ({ revoke, json }: { revoke?: string; json?: boolean }) => {
    const { Pairings } = await import('../server/pairings.ts');
    const pairings = new Pairings();
    if (revoke !== undefined) {
      const named = pairings.list(null).filter(({ id }) => ['all', id, id.slice(0, SHORT_ID_LENGTH)].includes(revoke));
      if (!named.length && revoke !== 'all') throw new Error(`No window "${revoke}". \`inquest windows\` lists them.`);
      for (const { id } of named) pairings.revoke(id);
    }
    const windows = pairings.list(null);
    if (json) return console.log(JSON.stringify({ windows }));
    if (!windows.length) console.log('No browser is paired.');
    for (const { id, label, lastSeenAt } of windows) {
      const seen = new Date(lastSeenAt).toISOString();
      console.log(`${id.slice(0, SHORT_ID_LENGTH)}  last seen ${seen}  ${JSON.stringify(label)}`);
    }
  });
