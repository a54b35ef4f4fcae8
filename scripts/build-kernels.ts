import { existsSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SOURCES = 'app/log/kernels/assembly';
const OUTPUT = 'app/log/kernels/binary.generated.ts';

function isFresh(): boolean {
  if (!existsSync(OUTPUT)) return false;
  const builtMs = statSync(OUTPUT).mtimeMs;
  return readdirSync(SOURCES).every((name) => statSync(join(SOURCES, name)).mtimeMs < builtMs);
}

/** The decorator is added here because it is not TypeScript, which the formatter and the linter expect. */
function inlined(source: string): string {
  return source.replace(/^(?=(?:export )?function )/gm, '@inline ');
}

/** Compiles the vector kernels to WebAssembly, as a module that Node and browsers both import. */
export async function buildKernels(): Promise<void> {
  if (isFresh()) return;
  const { main } = await import('assemblyscript/asc');
  let binary = '';
  const flags = ['-O3', '--enable', 'simd', '--runtime', 'stub', '--noAssert', '--importMemory', '--use', 'abort='];
  const { error } = await main([join(SOURCES, 'main.ts'), '--outFile', 'kernels.wasm', ...flags], {
    stderr: process.stderr,
    readFile: (name) => (existsSync(name) ? inlined(readFileSync(name, 'utf8')) : null),
    writeFile: (_name, contents) => {
      if (contents instanceof Uint8Array) binary = Buffer.from(contents).toString('base64');
    },
  });
  if (error) throw error;
  // Test processes may build at the same time, and none may see half a file.
  const draft = `${OUTPUT}.${process.pid}`;
  writeFileSync(
    draft,
    `export const KERNEL_BINARY = Uint8Array.from(atob('${binary}'), (byte) => byte.charCodeAt(0));\n`,
  );
  renameSync(draft, OUTPUT);
}
