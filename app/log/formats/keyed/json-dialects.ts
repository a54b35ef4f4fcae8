import type { FieldValue, Level } from '../../record.ts';
import { levelOf } from '../levels.ts';
import { addingNanos, type Refinement } from './refined-reader.ts';
import type { RoleKeys } from './structured.ts';
import type { Sample } from '../text/text-format.ts';

type Fields = Record<string, FieldValue>;

/** How one logger writes JSON. */
export interface JsonDialect {
  name: string;
  title: string;
  /** Keys that most of its records have. */
  signature: string[];
  /** Tried before the well-known keys. */
  keys?: Partial<RoleKeys>;
  refine?: Refinement;
  /** A record with a stack trace runs over several lines. */
  spansLines?: boolean;
  samples: Sample[];
}

/** `Sent {Count:n0} items` with its properties filled in. */
function render(template: string, fields: Fields): string {
  return template.replace(/\{\{|\}\}|\{[@$]?(\w+)(?:[,:][^{}]*)?\}/g, (hole, name?: string) =>
    name === undefined ? hole[0]! : name in fields ? String(fields[name]) : hole,
  );
}

function levelInTags(tags: string): Level | null {
  return levelOf(/"(trace|debug|info|warning|error|fatal)"/.exec(tags)?.[1] ?? '');
}

const TIME = '2025-03-01T09:04:05.120Z';

/** Detection takes the first that fits. Any other JSON is `jsonl`, and is read by the well-known keys alone. */
// oxfmt-ignore
export const JSON_DIALECTS: JsonDialect[] = [
  {
    name: 'serilog', title: 'Serilog compact JSON', signature: ['@t'],
    keys: { time: ['@t'], level: ['@l'], message: ['@m', '@mt'], defaultLevel: 'info' },
    refine: {
      part: 'message',
      apply(record) {
        const template = record.fields['@mt'];
        if (!('@m' in record.fields) && typeof template === 'string') record.message = render(template, record.fields);
      },
    },
    samples: [
      { text: `{"@t":"${TIME}","@mt":"Sent {Count:n0} to {@User}","Count":3,"User":"ada","Level":"Error"}`, time: TIME, level: 'info', message: 'Sent 3 to ada' },
      { text: `{"@t":"${TIME}","@l":"Verbose","@m":"Tick"}`, time: TIME, level: 'trace', message: 'Tick' },
    ],
  },
  {
    name: 'journald', title: 'journalctl -o json', signature: ['__REALTIME_TIMESTAMP'],
    keys: { time: ['__REALTIME_TIMESTAMP'], level: ['PRIORITY'], message: ['MESSAGE'] },
    samples: [{ text: '{"__REALTIME_TIMESTAMP":"1740819845120000","PRIORITY":"4","MESSAGE":"Low disk"}', time: TIME, level: 'warn', message: 'Low disk' }],
  },
  {
    name: 'opentelemetry', title: 'OpenTelemetry (OTLP JSON)', signature: ['timeUnixNano'],
    keys: { time: ['timeUnixNano', 'observedTimeUnixNano'], level: ['severityNumber', 'severityText'], message: ['body', 'body.stringValue'], levelScale: 'opentelemetry' },
    samples: [{ text: '{"timeUnixNano":"1740819845120000000","severityNumber":17,"body":"Declined"}', time: TIME, level: 'error', message: 'Declined' }],
  },
  {
    name: 'ecs', title: 'Elastic Common Schema', signature: ['@timestamp', 'log.level'],
    keys: { level: ['log.level'] },
    samples: [{ text: `{"@timestamp":"${TIME}","log":{"level":"WARN"},"message":"Slow"}`, time: TIME, level: 'warn', message: 'Slow' }],
  },
  {
    name: 'elasticsearch', title: 'Elasticsearch 7', signature: ['type', 'timestamp', 'component', 'cluster.name'], spansLines: true,
    samples: [{ text: '{"type": "server", "timestamp": "2025-03-01T09:04:05,120Z", "level": "WARN", "component": "o.e.Node", "cluster.name": "shop", "message": "Slow"}', time: TIME, level: 'warn', message: 'Slow' }],
  },
  {
    name: 'kibana', title: 'Kibana 7', signature: ['type', '@timestamp', 'tags', 'pid'],
    refine: {
      part: 'level',
      apply(record) {
        record.level ??= levelInTags(String(record.fields.tags));
      },
      find(outline) {
        const tags = outline.find('tags');
        return outline.find('level') ?? (typeof tags === 'object' ? { ...tags, decode: levelInTags } : tags);
      },
    },
    samples: [{ text: `{"type":"log","@timestamp":"${TIME}","tags":["warning","plugins"],"pid":6,"message":"Slow"}`, time: TIME, level: 'warn', message: 'Slow' }],
  },
  {
    name: 'gcp', title: 'Google Cloud Logging', signature: ['insertId', 'logName'],
    keys: { time: ['timestamp'], level: ['severity'], message: ['textPayload', 'jsonPayload.message', 'protoPayload.methodName', 'httpRequest.requestUrl'], levelScale: 'google' },
    samples: [{ text: `{"insertId":"a1","logName":"x","severity":"NOTICE","timestamp":"${TIME}","jsonPayload":{"message":"Up"}}`, time: TIME, level: 'info', message: 'Up' }],
  },
  {
    name: 'gcp-agent', title: 'Structured logs for Google Cloud', signature: ['timestamp.seconds'],
    keys: { time: ['timestamp.seconds'] }, refine: addingNanos('timestamp.seconds', 'timestamp.nanos'),
    samples: [{ text: '{"severity":"ERROR","timestamp":{"seconds":1740819845,"nanos":120000000},"message":"Down"}', time: TIME, level: 'error', message: 'Down' }],
  },
  {
    name: 'log4j-json', title: 'Log4j 2 JSON layout', signature: ['instant.epochSecond'],
    keys: { time: ['instant.epochSecond'] }, refine: addingNanos('instant.epochSecond', 'instant.nanoOfSecond'),
    samples: [{ text: '{"instant":{"epochSecond":1740819845,"nanoOfSecond":120000000},"level":"DEBUG","message":"Hit"}', time: TIME, level: 'debug', message: 'Hit' }],
  },
  {
    name: 'kubernetes-events', title: 'kubectl get events -o json', signature: ['involvedObject.kind', 'reason'],
    keys: { time: ['lastTimestamp', 'series.lastObservedTime', 'eventTime'], level: ['type'], defaultLevel: 'info' },
    samples: [
      { text: `{"firstTimestamp":"2025-02-01T00:00:00Z","involvedObject":{"kind":"Pod"},"lastTimestamp":"${TIME}","message":"Pulled","reason":"Pulled","type":"Normal"}`, time: TIME, level: 'info', message: 'Pulled' },
      { text: `{"eventTime":"${TIME}","involvedObject":{"kind":"Pod"},"lastTimestamp":null,"message":"No room","reason":"FailedScheduling","type":"Warning"}`, time: TIME, level: 'warn', message: 'No room' },
    ],
  },
  {
    name: 'mongodb', title: 'MongoDB', signature: ['t.$date', 's'],
    keys: { level: ['s'] },
    samples: [{ text: `{"t":{"$date":"${TIME}"},"s":"W","c":"NETWORK","msg":"Slow"}`, time: TIME, level: 'warn', message: 'Slow' }],
  },
  {
    name: 'bunyan', title: 'Bunyan', signature: ['v', 'hostname', 'pid', 'level', 'time'],
    samples: [{ text: `{"name":"shop","hostname":"a","pid":7,"level":60,"msg":"Bye","time":"${TIME}","v":0}`, time: TIME, level: 'fatal', message: 'Bye' }],
  },
  {
    name: 'pino', title: 'Pino', signature: ['hostname', 'pid', 'level', 'time'],
    samples: [{ text: '{"level":40,"time":1740819845120,"pid":7,"hostname":"a","msg":"Slow"}', time: TIME, level: 'warn', message: 'Slow' }],
  },
  {
    name: 'zap', title: 'Go zap', signature: ['level', 'ts', 'caller'],
    samples: [{ text: '{"level":"dpanic","ts":1740819845.12,"caller":"a.go:1","msg":"Bad"}', time: TIME, level: 'fatal', message: 'Bad' }],
  },
  {
    name: 'jsonl', title: 'JSON lines, as logrus, slog and most other loggers write them', signature: [],
    samples: [
      { text: `{"level":"warning","msg":"Slow","time":"${TIME}"}`, time: TIME, level: 'warn', message: 'Slow' },
      { text: '{"time":"2025-03-01T10:04:05.12+01:00","level":"ERROR","source":{"line":4},"msg":"Down"}', time: TIME, level: 'error', message: 'Down', fields: { 'source.line': 4 } },
      { text: `{"app":"shop","logged":"${TIME}","status":"error","data":{"Msg":"Down"}}`, time: TIME, level: 'error', message: 'Down' },
    ],
  },
];
