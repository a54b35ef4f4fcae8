import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { TimeReader } from '../../app/log/time/time-reader.ts';
import { isoTime, parseTime } from '../../app/log/time/time-text.ts';
import { zoneOf } from '../../app/log/time/zone.ts';

const modifiedMs = Date.parse('2025-06-01T00:00:00Z');

function read(text, settings = {}) {
  const reader = new TimeReader({ zone: 'UTC', modifiedMs, ...settings });
  const timeMs = reader.readText(text);
  if (Number.isNaN(timeMs)) return null;
  return isoTime(Math.floor(timeMs)).replace('Z', `${reader.fraction()?.slice(3) ?? ''}Z`);
}

describe('spellings', () => {
  test.each(['09:04:05 1.2.25 is out', '09:04:05 2025-03-01 10:00:00 INFO'])(
    '%s starts with a time of day alone',
    (text) => {
      expect(read(text)).toBe('2025-05-31T09:04:05.000Z');
    },
  );

  test.each([
    '2025-03-01T09:04:05Z',
    '2025-03-01 09:04:05',
    '2025-03-01 09:04:05 UTC',
    '2025-03-01T11:04:05+02:00',
    '2025-03-01 10:04:05 CET',
    '2025-03-01 12:04:05 +03',
    '2025-03-01 01:04:05 -0800 PST',
    '2025-03-01 11:04:05 GMT+2',
    '2025/3/1 9:04:05',
    '2025.03.01 09.04.05',
    '2025-Mar-01 09:04:05',
    '2025 Mar  1 09:04:05',
    '20250301T090405Z',
    '20250301090405',
    '250301 090405',
    '250301  9:04:05',
    '0301 09:04:05',
    '03-01 09:04:05',
    'Mar  1 09:04:05',
    'Sat Mar 01 09:04:05 2025',
    'Sat Mar  1 04:04:05 EST 2025',
    'Sat, 01 Mar 2025 09:04:05 GMT',
    'March 1, 2025 at 9:04:05 AM',
    'March 1, 2025, 10:04:05 (UTC+01:00)',
    '2025-03-01 10:04:05 (Europe/Berlin)',
    '2025-03-01 09:04:05 (CET is next)',
    '2025-03-01 12:04:05 a.m. -09',
    '01.03.2025 01:04:05 p.\u00a0m. +04',
    '1st March 2025 09:04:05',
    '1. Mär 2025 09:04:05',
    '1 mars 2025 09:04:05',
    'Mär 01 09:04:05',
    '09:04:05 2025-03-01',
    '09:04:05 01.03.2025',
    '2025-03-01][09:04:05',
    '2025-03-01 | 09:04:05',
    '01.03.2025;09:04:05',
    'March 1st, 2025 9:04:05 AM',
    'Mar 1, 2025 @ 09:04:05.000',
    '01/Mar/2025:14:34:05 +0530',
    '01-Mar-25 09:04:05',
    '01.03.2025 09:04:05',
    '3/1/2025 9:04:05 AM',
    '1740819845',
    '1740819845000',
    '1.740819845e+09',
  ])('%s', (text) => expect(read(text)).toBe('2025-03-01T09:04:05.000Z'));

  test.each([
    ['2025-03-01 09:04:05,120', '05.120Z'],
    ['2025-03-01T09:04:05.999999999Z', '05.999999999Z'],
    ['2025-03-01T09:04:05.100900Z', '05.100900Z'],
    ['20250301-9:4:5:6', '05.006Z'],
    ['1740819845.5', '05.500Z'],
    ['1740819845123.25', '05.12325Z'],
    ['1740819845123456', '05.123456Z'],
    ['1740819845123456789', '05.123456789Z'],
  ])('keeps every digit of %s', (text, end) => expect(read(text)).toBe(`2025-03-01T09:04:${end}`));

  test.each(['', '42', '2025-02-30 00:00:00', '2025-03-01 25:00:00', 'Marble 1 09:04:05', '10.1.2.3'])(
    'finds no time in "%s"',
    (text) => expect(read(text)).toBeNull(),
  );

  test('agrees with Date on any ISO time', () => {
    const dates = fc.date({ min: new Date('1900-01-01'), max: new Date('2200-01-01'), noInvalidDate: true });
    fc.assert(
      fc.property(dates, (date) => read(date.toISOString()) === date.toISOString()),
      { seed: 1 },
    );
  });
});

describe('what is left unsaid', () => {
  test('the year rolls over before the date of the file', () => {
    expect([read('Dec 31 23:59:59'), read('Jan  1 00:00:01')]).toEqual([
      '2024-12-31T23:59:59.000Z',
      '2025-01-01T00:00:01.000Z',
    ]);
  });

  test('a zone word with two meanings follows the chosen zone', () => {
    expect(read('2025-03-01 17:00:00 CST', { zone: 'Asia/Shanghai' })).toBe('2025-03-01T09:00:00.000Z');
    expect(read('2025-03-01 03:00:00 CST')).toBe('2025-03-01T09:00:00.000Z');
  });

  test.each([
    ['2025-03-30 01:59:59', '2025-03-30T00:59:59.000Z'],
    ['2025-03-30 03:00:00', '2025-03-30T01:00:00.000Z'],
    ['2025-10-26 02:30:00', '2025-10-26T00:30:00.000Z'],
    ['2025-10-26 03:00:00', '2025-10-26T02:00:00.000Z'],
  ])('%s in Berlin', (text, iso) => expect(read(text, { zone: 'Europe/Berlin' })).toBe(iso));

  test('an unknown zone is refused by name', () => {
    expect(() => zoneOf('Mars/Olympus')).toThrow(/No time zone "Mars\/Olympus"/);
  });
});

describe('typed times', () => {
  test.each([
    ['2026-03-01T10:00', '2026-03-01T08:00:00.000Z'],
    ['2026-03-01', '2026-02-28T22:00:00.000Z'],
    ['10:15', '2025-05-31T08:15:00.000Z'],
    ['13/02/2024', '2024-02-12T22:00:00.000Z'],
    ['2026-03-01T10:00:00.000250Z', '2026-03-01T10:00:00.000250Z'],
  ])('%s', (text, iso) => expect(isoTime(parseTime(text, '+02:00', modifiedMs))).toBe(iso));

  test.each(['01/02/2024', '2026-03-01 10:00 sharp', 'soon'])('refuses %s', (text) => {
    expect(parseTime(text, 'UTC')).toBeNull();
  });
});
