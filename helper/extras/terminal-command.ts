import { join } from 'node:path';
import { BRIDGE_NAME } from '../../protocol/tools.ts';
import { distFolder } from '../install/folders.ts';

/** For a POSIX shell or PowerShell. */
const quote = (word: string): string => `'${word.replaceAll("'", process.platform === 'win32' ? "''" : "'\\''")}'`;

/** Resumes a session in a terminal, with the verbs of the helper on this port attached. */
export function terminalCommand(sessionId: string, folder: string, port: number | undefined): string {
  const args = [join(distFolder, 'cli', 'inquest.js'), 'mcp'];
  const env = { INQUEST_PORT: port?.toString(), INQUEST_STATE_DIR: process.env.INQUEST_STATE_DIR };
  const servers = JSON.stringify({ mcpServers: { [BRIDGE_NAME]: { command: process.execPath, args, env } } });
  return `cd ${quote(folder)} && claude --resume ${sessionId} --mcp-config ${quote(servers)}`;
}
