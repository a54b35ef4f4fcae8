import { GiftCardError, redeemGiftCard } from './gift-cards.js';
import { log } from './log.js';
import { pool } from './pool.js';

export async function placeOrder(cart, { payments, giftCard }) {
  let due = cart.total;
  try {
    if (giftCard) due -= await redeemGiftCard(giftCard, due);
  } catch (error) {
    if (!(error instanceof GiftCardError)) throw error;
    log.warn({ event: 'gift_card', stack: error.stack }, `gift card refused: ${error.message}`);
  }

  const connection = await pool.acquire();
  try {
    const charge = await payments.charge(cart.customer, due);
    const order = await connection.one('INSERT INTO orders (cart, charge) VALUES ($1, $2) RETURNING *', [cart.id, charge.id]);
    log.info({ event: 'order', total: cart.total }, `order ${order.id} placed`);
    return order;
  } finally {
    connection.release();
  }
}
