import { log } from './log.js';
import { pool } from './pool.js';

export class GiftCardError extends Error {}

/** Takes up to `amount` off a gift card, and returns how much it covered. */
export async function redeemGiftCard(code, amount) {
  const connection = await pool.acquire();
  const card = await connection.one('SELECT * FROM gift_cards WHERE code = $1 FOR UPDATE', [code]);

  if (card.expiresAt < Date.now()) {
    throw new GiftCardError('gift card has expired');
  }

  const covered = Math.min(card.balance, amount);
  await connection.run('UPDATE gift_cards SET balance = balance - $1 WHERE code = $2', [covered, code]);
  connection.release();

  log.info({ event: 'gift_card', covered }, 'gift card redeemed');
  return covered;
}
