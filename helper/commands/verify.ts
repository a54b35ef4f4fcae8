import { Command } from 'commander';

export const command: Command = new Command('verify')
  .description('check the installed files against their manifest, and name who signed it')
  .option('--signer <key>', 'fail unless this public key signed it')
  .option('--json', 'print the result as JSON')
  .addHelpText('after', '\nExample:\n  inquest verify')
  .action(async (flags: { signer?: string; json?: boolean }) => {
    const { distFolder } = await import('../install/folders.ts');
    const { alteredMessage, verifyInstall } = await import('../install/manifest.ts');
    const { signer, fileCount, problems } = verifyInstall(distFolder);
    const by = signer ? `signed by ${signer}` : 'a local build, which nobody signed';
    const otherSigner = flags.signer !== undefined && flags.signer.toLowerCase() !== signer;
    if (flags.json) console.log(JSON.stringify({ ok: !problems.length && !otherSigner, signer, fileCount, problems }));
    if (problems.length) throw new Error(alteredMessage(distFolder, problems));
    if (otherSigner) throw new Error(`This install is ${by}. Install a release from the publisher that you expect.`);
    if (!flags.json) console.log(`${fileCount} files match the manifest: ${by}.`);
  });
