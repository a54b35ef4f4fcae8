import { log } from './log.js';

const SIZE = 20;
const WAIT_MS = 5000;

export class PoolTimeoutError extends Error {}

class Pool {
  idle = [];
  waiting = [];

  acquire() {
    const connection = this.idle.pop();
    if (connection) return Promise.resolve(connection);

    return new Promise((resolve, reject) => {
      this.waiting.push(resolve);
      setTimeout(() => {
        this.waiting = this.waiting.filter((waiter) => waiter !== resolve);
        reject(new PoolTimeoutError(`no connection free after ${WAIT_MS}ms`));
      }, WAIT_MS);
    });
  }

  release(connection) {
    const waiter = this.waiting.shift();
    if (waiter) waiter(connection);
    else this.idle.push(connection);
  }

  report() {
    const pool = { size: SIZE, in_use: SIZE - this.idle.length, waiting: this.waiting.length };
    log.debug({ event: 'pool', pool }, 'connection pool');
  }
}

export const pool = new Pool();
