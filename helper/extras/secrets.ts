import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import type { ClusterSignIn, SecretStatus } from '../../protocol/extras.ts';
import { Failure } from '../../protocol/failure.ts';
import type { Params } from '../../protocol/messages.ts';
import { replaceFile } from '../files/disk.ts';
import { stateFolder } from '../install/folders.ts';
import { sha256 } from '../install/identity.ts';
import { systemKeychain, type Keychain } from './keychain.ts';

export const ANTHROPIC_ORIGIN = 'https://api.anthropic.com';

/** `INQUEST_API_URL` names a gateway or a mock. A key saved for one origin is never sent to another. */
export const apiUrl = (): URL => new URL(process.env.INQUEST_API_URL || ANTHROPIC_ORIGIN);

const saved = z.object({ version: z.literal(1), authorization: z.string(), lastFour: z.string(), ca: z.string() });

export interface Secret extends SecretStatus {
  /** The header's value, or empty for a cluster with no sign-in. */
  authorization: string;
  ca?: string;
}

type Target = 'apiKey' | URL;

/** A cluster is an origin, with the path prefix of a proxy in front of it: all of the URL up to its last slash. */
const nameOf = (target: Target): string =>
  target === 'apiKey' ? `api ${apiUrl().origin}` : `cluster ${target.origin}${target.pathname.replace(/\/[^/]*$/, '')}`;

/** Four characters of a short key would give too much of it away. */
const ofKey = (scheme: string, key: string): Omit<Secret, 'keptIn'> => ({
  authorization: `${scheme} ${key}`,
  lastFour: key.length >= 16 ? key.slice(-4) : '',
});

function ofSignIn(signIn: ClusterSignIn): Omit<Secret, 'keptIn'> {
  if (signIn.kind === 'none') return { authorization: '', lastFour: '' };
  if (signIn.kind === 'apiKey') return ofKey('ApiKey', signIn.key);
  if (signIn.kind === 'bearer') return ofKey('Bearer', signIn.token);
  return {
    authorization: `Basic ${Buffer.from(`${signIn.user}:${signIn.password}`).toString('base64')}`,
    lastFour: '',
  };
}

/** A certificate is public, and too long for some keychains: they hold its hash, and this file its text. */
const certificatePath = (hash: string): string => join(stateFolder('certificates'), `${hash}.pem`);

/** Secrets by the one origin that each was saved for. Only the relay is given a value. */
export class Secrets {
  readonly #known = new Map<string, Secret>();
  readonly #keychain: Keychain;

  constructor(keychain = systemKeychain) {
    this.#keychain = keychain;
  }

  async #load(name: string): Promise<Secret | undefined> {
    try {
      const { authorization, lastFour, ca } = saved.parse(JSON.parse((await this.#keychain.get(name)) ?? ''));
      return { authorization, lastFour, ca: ca && readFileSync(certificatePath(ca), 'utf8'), keptIn: 'keychain' };
    } catch {
      return undefined;
    }
  }

  async find(target: Target): Promise<Secret | undefined> {
    const name = nameOf(target);
    const key = target === 'apiKey' && process.env.INQUEST_API_KEY?.trim();
    if (key && !this.#known.has(name)) return { ...ofKey('Bearer', key), keptIn: 'environment' };
    const secret = this.#known.get(name) ?? (await this.#load(name));
    if (secret) this.#known.set(name, secret);
    return secret;
  }

  async status(target: Target): Promise<SecretStatus | null> {
    const secret = await this.find(target);
    return secret ? { keptIn: secret.keptIn, lastFour: secret.lastFour } : null;
  }

  async #save(target: Target, secret: Omit<Secret, 'keptIn'>, remember: boolean): Promise<SecretStatus> {
    let keptIn: Secret['keptIn'] = 'memory';
    if (remember) {
      const ca = secret.ca ? sha256(secret.ca) : '';
      if (secret.ca) replaceFile(certificatePath(ca), secret.ca);
      keptIn = await this.#keychain.set(nameOf(target), JSON.stringify({ version: 1, ...secret, ca })).then(
        () => 'keychain' as const,
        () => 'memory' as const,
      );
    }
    this.#known.set(nameOf(target), { ...secret, keptIn });
    return { keptIn, lastFour: secret.lastFour };
  }

  saveApiKey(key: string): Promise<SecretStatus> {
    return this.#save('apiKey', ofKey('Bearer', key), true);
  }

  saveCluster({ url, signIn, ca, remember }: Params<'cluster.connect'>): Promise<SecretStatus> {
    try {
      if (ca) new X509Certificate(ca);
    } catch {
      throw new Failure('invalid', 'The CA is not a certificate. Give one in PEM, from "-----BEGIN CERTIFICATE-----".');
    }
    // Under such a prefix, a call that is listed as a search would reach another API.
    if (/\/(?:_|%5f)[^/]*\//i.test(new URL(url).pathname)) {
      throw new Failure('invalid', "A cluster's address must name no API. Write it like https://host:9200/.");
    }
    return this.#save(new URL(url), { ...ofSignIn(signIn), ca }, remember);
  }

  async forget(target: Target): Promise<void> {
    const name = nameOf(target);
    await this.#keychain.delete(name).catch(() => {
      if (this.#known.get(name)?.keptIn !== 'keychain') return;
      throw new Failure('failed', 'The keychain did not delete the secret. Unlock it and try again.');
    });
    this.#known.delete(name);
  }
}
