const MOMENT = new Intl.DateTimeFormat('en-US', { dateStyle: 'medium', timeStyle: 'short', hourCycle: 'h23' });

export const formatMoment = (ms: number): string => MOMENT.format(ms);
