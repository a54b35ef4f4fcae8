import * as z from 'zod';
import { policy } from './policy.ts';

const secret = z.string().min(1).max(200);

/** An Ed25519 public key and a signature by it, both in hexadecimal. */
export const signed = z.strictObject({ publicKey: z.hex().length(64), signature: z.hex().length(128) });
export type Signed = z.infer<typeof signed>;

/** What the command line asked a window to open. Its files and folders are granted for reading. */
export const launch = z.strictObject({
  logs: z.array(
    z.strictObject({
      kind: z.enum(['file', 'folder', 'cluster']),
      /** A real path, or a cluster's URL. */
      path: z.string(),
      name: z.string(),
    }),
  ),
  zone: z.string().optional(),
  /** Corrections for single files, by name. */
  clocks: z
    .array(z.strictObject({ file: z.string(), zone: z.string().optional(), offsetMs: z.number().optional() }))
    .optional(),
  dateOrder: z.enum(['mdy', 'dmy', 'ymd']).optional(),
  format: z.string().optional(),
  encoding: z.string().optional(),
  extract: z.array(z.string()).optional(),
  where: z.string().optional(),
  since: z.string().optional(),
  until: z.string().optional(),
  follow: z.boolean().optional(),
});
export type Launch = z.infer<typeof launch>;

/** What a client learns about the helper once it is let in. */
export const welcome = z.strictObject({
  /** Differs each time the helper starts. */
  runId: z.string(),
  appVersion: z.string(),
  platform: z.string(),
  home: z.string(),
  stateFolder: z.string(),
  scratchFolder: z.string(),
  /** Granted for reading. */
  samplesFolder: z.string(),
  /** Whether this window came with a launch code of this run, which starting Full takes. */
  fresh: z.boolean(),
  policy,
});
export type Welcome = z.infer<typeof welcome>;

export const pairedWindow = z.strictObject({
  id: z.string(),
  label: z.string(),
  pairedAt: z.number(),
  lastSeenAt: z.number(),
  /** Whether it is the one that asks. */
  current: z.boolean(),
});
export type PairedWindow = z.infer<typeof pairedWindow>;

export const pairingRequests = {
  /** The first message. Its shape never changes, so that any two versions can tell each other apart. */
  hello: {
    params: z.strictObject({ version: z.int(), nonce: secret }),
    /** `signer` is the publisher's public key, or null for a local build. */
    result: z.strictObject({ proof: signed, signer: z.string().nullable() }),
  },
  /** Trades a launch code for a token, or presents one. A used code is ignored when the token is good. */
  pair: {
    params: z.strictObject({
      code: secret.optional(),
      token: secret.optional(),
      freshKey: secret.optional(),
      /** Names this page load, so that its reconnection replaces its own dead connection. */
      pageId: secret,
      label: z.string().max(200),
    }),
    result: z.strictObject({ token: secret, freshKey: secret.optional(), launch: launch.optional() }),
  },
  welcome: { params: z.strictObject({}), result: welcome },
  /** The helper prints a new launch URL and opens it in the user's browser. The code is never in the reply. */
  'pairing.newCode': { params: z.strictObject({}), result: z.strictObject({ opened: z.boolean() }) },
  'pairing.list': { params: z.strictObject({}), result: z.array(pairedWindow) },
  'pairing.revoke': { params: z.strictObject({ id: z.string() }), result: z.null() },
  'bundle.sign': { params: z.strictObject({ manifest: z.string() }), result: signed },
};
