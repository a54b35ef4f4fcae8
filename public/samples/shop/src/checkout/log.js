import pino from 'pino';

export const log = pino({ base: { service: 'checkout' }, timestamp: pino.stdTimeFunctions.isoTime });
