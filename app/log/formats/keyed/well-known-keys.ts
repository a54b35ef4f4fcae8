import type { LevelScale } from '../levels.ts';

// What loggers call each built-in field, best first. A dotted name is a nested key or a key with a dot in it.

// oxfmt-ignore
export const TIME_KEYS = [
  '@timestamp', 'timestamp', 'time', 'ts', '@t', 't', '__REALTIME_TIMESTAMP', 'timeUnixNano', 'Timestamp', 'TimeStamp',
  'Time', 'T', 'TIMESTAMP', 'timeStamp', '@time', '_time', 'datetime', 'dateTime', 'date_time', 'DateTime', 'asctime',
  'time_iso8601', 'time_local', 'timeMillis', 'eventTime', 'event_time', 'log_time', 'logTime', 't.$date',
  'instant.epochSecond', 'record.time.timestamp', 'TimeGenerated', 'TimeCreated', 'StartUTC', 'EdgeStartTimestamp', 'start_time', 'date',
  'Date', 'created', 'created_at', 'createdAt', 'observedTimeUnixNano', 'receiveTimestamp',
];

// oxfmt-ignore
export const LEVEL_KEYS = [
  'level', 'log.level', 'severity', 'lvl', '@l', '@level', 'levelname', 'level_name', 'levelName', 'loglevel',
  'logLevel', 'log_level', 'LogLevel', 'Level', 'LEVEL', 'L', 'Severity', 'severityNumber', 'SeverityNumber',
  'severity_number', 'severityText', 'SeverityText', 'severity_text', 'error_severity', 'record.level.name',
  'LevelDisplayName', 'PRIORITY', 'levelno', 'severityLevel', 'SeverityLevel',
];

// oxfmt-ignore
export const MESSAGE_KEYS = [
  'message', 'msg', '@m', '@mt', '@message', 'MESSAGE', 'Message', 'Msg', 'RenderedMessage', 'MessageTemplate', 'M',
  'short_message', 'textPayload', 'jsonPayload.message', 'jsonPayload.msg', 'fields.message', 'record.message', 'body',
  'Body', 'log', 'text', 'Content', 'content', '_raw', 'result._raw', 'event',
];

export const EVENT_KEYS = ['event', 'event.action', 'event.name', 'eventName', 'event_name', 'EventName', 'event_type'];

/** Keys whose numbers mean something other than their size suggests. */
export const LEVEL_KEY_SCALES: ReadonlyMap<string, LevelScale> = new Map([
  ['severityNumber', 'opentelemetry'],
  ['SeverityNumber', 'opentelemetry'],
  ['severity_number', 'opentelemetry'],
  ['levelno', 'python'],
  ['severityLevel', 'azure'],
  ['SeverityLevel', 'azure'],
]);

/** How the key numbers its levels, in records that have these names. */
export function scaleOf(key: string, names: string[]): LevelScale | undefined {
  return key === 'Level' && names.includes('ProviderName') ? 'windows' : LEVEL_KEY_SCALES.get(key);
}
