import type { ReadableAtom, WritableAtom } from 'nanostores';
import type { Status } from '../assistant.ts';
import type { Setup } from '../conversation/setup.ts';
import type { Attachment } from '../transcript/entry.ts';
import { messageText } from './message-text.ts';
import { newChatOffer } from '../questions.ts';
import { maskedMention } from '../calls/reach.ts';
import { classify } from './slash-commands.ts';
import { prepareChat, startProcess, type StarterParts } from '../starting/starter.ts';

export interface SenderParts extends StarterParts {
  status: ReadableAtom<Status>;
  wanted: ReadableAtom<Setup | null>;
  attachments: WritableAtom<Attachment[]>;
}

/** Gives true once the text is in the transcript, or has been acted on. Throws the reason for a refusal. */
export async function sendText(parts: SenderParts, typed: string): Promise<boolean> {
  const { workspace, chats, questions, status, wanted, attachments } = parts;
  const text = typed.trim();
  if (text === '') return false;
  const hosted = wanted.get() !== null;
  const line = classify(text, hosted, chats.state.get().session);
  if (line.kind === 'newChat') {
    if ((await questions.ask(newChatOffer(line.command))).choice !== 'yes') return false;
    await chats.open(undefined, 'you started a new chat');
    return true;
  }
  if (line.kind === 'refused') {
    if (line.unknown) chats.dispatch({ kind: 'unknownCommand', name: line.unknown });
    throw new Error(line.message);
  }
  requireIdle(status);
  if (hosted) {
    if (status.get().phase !== 'ready' && !(await startProcess(parts, () => onlySafe(wanted.get())))) return false;
  } else {
    if (!(await workspace.link.request('apiKey.status', {}))) {
      throw new Error('There is no API key. Add one in Settings, or set INQUEST_API_KEY.');
    }
    await prepareChat(chats, null);
  }

  const { textMask } = await import('../../verbs/masking.ts');
  const { session } = chats.state.get();
  const mention = session?.profile === 'safe' && (await maskedMention(text, session.folder, workspace));
  if (mention) {
    throw new Error(
      `@${mention} would hand over an open log or a credentials file with nothing masked. Leave out the @.`,
    );
  }
  requireIdle(status);

  const taken = line.kind === 'command' ? [] : attachments.get();
  const mask = textMask(workspace.maskSettings());
  const masked = taken.map((attachment) => ({ label: mask(attachment.label), text: mask(attachment.text) }));
  const outgoing = {
    text: messageText(text, masked),
    literal: taken.length > 0 || (line.kind === 'text' && line.literal),
  };
  const messageId = crypto.randomUUID();
  chats.dispatch({ kind: 'send', messageId, text, attachments: masked, outgoing, inApp: !hosted });
  if (chats.state.get().turn?.messageId !== messageId) throw new Error('Claude Code stopped meanwhile. Send it again.');
  attachments.set(attachments.get().filter((attachment) => !taken.includes(attachment)));
  return true;
}

function requireIdle(status: ReadableAtom<Status>): void {
  const { cannotSend } = status.get();
  if (cannotSend !== null) throw new Error(cannotSend);
}

/** Send never starts Full. */
function onlySafe(setup: Setup | null): Setup | null {
  return setup?.profile === 'safe' ? setup : null;
}
