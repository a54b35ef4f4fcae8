import { existsSync, readdirSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';

const SOURCES = 'app/log/kernels/assembly';
const OUTPUT = 'app/log/kernels/binary.generated.ts';

function isFresh(): boolean {
  if (!existsSync(OUTPUT)) return false;
  const builtMs = statSync(OUTPUT).mtimeMs;
  return readdirSync(SOURCES).every((name) => statSync(join(SOURCES, name)).mtimeMs < builtMs);
}

/** Compiles the vector kernels to WebAssembly, as a module that Node and browsers both import. */
export async function buildKernels(): Promise<void> {
  if (isFresh()) return;
  const { main } = await import('assemblyscript/asc');
  let binary: number[] = [];
  const flags = ['-O3', '--enable', 'simd', '--runtime', 'stub', '--noAssert', '--importMemory', '--use', 'abort='];
  const { error, stderr } = await main([join(SOURCES, 'main.ts'), '--outFile', 'kernels.wasm', ...flags], {
    writeFile: (_name, contents) => {
      if (contents instanceof Uint8Array) binary = [...contents];
    },
  });
  if (error) throw new Error(`The kernels did not compile:\n${stderr.toString()}`);
  // Test processes may build at the same time, and none may see half a file.
  const draft = `${OUTPUT}.${process.pid}`;
  writeFileSync(draft, `export const KERNEL_BINARY = new Uint8Array([${binary.join(',')}]);\n`);
  renameSync(draft, OUTPUT);
}
