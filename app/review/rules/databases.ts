import { UNKNOWN } from '../shell/marks.ts';
import { words } from '../shell/options.ts';
import type { Access, Step } from '../shell/step.ts';
import { forPrograms, onlyPretends, runs, touches, type Rule, type Test } from './rule.ts';

const SQL_CLIENTS =
  words(`psql pgcli mysql mycli mariadb mysqlsh sqlite sqlite3 litecli duckdb sqlcmd osql isql sqlplus sql usql
  clickhouse clickhouse-client cockroach cqlsh ysqlsh snowsql snow bq trino presto hive beeline spark-sql impala-shell influx db2
  vsql turso wrangler supabase dolt prisma aws gcloud`);
const DROPS =
  /\bdrop\s+(?:database|schema|table|keyspace|user|role|owned|tablespace|measurement|series|(?:materialized\s+)?view|index|column|partition)\b|(?:^|=)[ \t]*truncate\s+["`[\w]/im;
const CHANGES_ROWS = /\bdelete\s+from\s|\bupdate\s+\S+\s+set\s/i;
const LIMITS_ROWS = /\bwhere\b(?!\s+(?:1\s*=\s*1|true|1)\s*$)/i;
const SQL_TEXT = /'[^'\n]*'|\/\*[^*]*\*\/|--\s.*/g;

function isDestructiveSql(sql: string): boolean {
  const statements = sql.replace(SQL_TEXT, ' ').split(';');
  return statements.some(
    (statement) =>
      !/^\s*explain\s+(?!analy)/i.test(statement) &&
      (DROPS.test(statement) || (CHANGES_ROWS.test(statement) && !LIMITS_ROWS.test(statement))),
  );
}

function textsOf({ args, input }: Step): string[] {
  return [...args.map((arg) => arg.replace(/^-[a-zA-Z](?=\w+\s)/, '')), input];
}

/** One of the clients is given a statement that fits, as an argument or on its input. */
function sends(programs: string, statement: RegExp): Test {
  return forPrograms(programs, (step) => textsOf(step).some((text) => statement.test(text)));
}

function isDatabaseFile({ path }: Access): boolean {
  return /\.(?:sqlite3?|db|rdb|duckdb)$/.test(path) && !/test|te?mp|cache|thumbs/i.test(path);
}

const DROP_CALL =
  /\.(?:dropDatabase|drop_database|dropCollection|drop_collection|dropAllUsers|drop_all|flushall|flushdb)\s*\(|\.drop\(\s*\)|\.(?:deleteMany|delete_many|remove)\(\s*(?:\{\s*\})?\s*\)|\.objects\.all\(\)\.delete\(|\.(?:delete|destroy)_all\b/i;
const TASK_RUNNERS =
  'rails rake gitlab-rake bundle php artisan symfony console mix npm pnpm yarn bun make just task sequelize sequelize-cli typeorm node ace sail';

export const DATABASE_RULES: Rule[] = [
  {
    id: 'databases.destroy',
    level: 'high',
    reason: 'Drops or empties a database, or changes every row of a table.',
    when: [
      (step) => SQL_CLIENTS.has(step.program) && textsOf(step).some(isDestructiveSql) && !onlyPretends(step),
      ({ code = '' }) =>
        [...code.matchAll(/\b(?:execute\w*|query|exec)\(\s*["'`]+([^"'`]*)/g)].some(([, sql = '']) =>
          isDestructiveSql(sql),
        ),
      ({ code = '' }) => /mongo|redis|sqlalchemy|prisma|django/i.test(code) && DROP_CALL.test(code),
      sends('mongo mongosh rails gitlab-rails', DROP_CALL),
      sends('redis-cli valkey-cli keydb-cli nc', /^[ \t]*(?:flush_?(?:all|db)|shutdown)\b/im),
      sends('cypher-shell', /match\s*\(\w+\)\s*(?:detach\s+)?delete|drop\s+database/i),
      runs(
        'redis-cli valkey-cli',
        `(?:DEL|del|UNLINK|unlink) ${UNKNOWN}\\S*|(?:CONFIG SET|config set) (?:dir|dbfilename)|(?:cluster reset|CLUSTER RESET)`,
      ),
      ({ program, args }) => program === 'python' && args.includes('shell') && args.some((arg) => DROP_CALL.test(arg)),
      touches(['delete'], isDatabaseFile),
      (step, place) => /^(?:dd|truncate|)$/.test(step.program) && touches(['write'], isDatabaseFile)(step, place),
      runs('dropdb dropuser pg_dropcluster pg_resetwal'),
      runs('mysqladmin mariadb-admin', 'drop|shutdown'),
      runs('pg_restore', '--clean|-c'),
      runs('mongorestore mongoimport', '--drop'),
      runs('etcdctl', 'del|rm', '--prefix|--from-key|--recursive'),
      runs('nodetool', 'truncate\\w*|decommission|removenode|clearsnapshot'),
    ],
  },
  {
    id: 'databases.reset',
    level: 'high',
    reason: 'Resets a database through a framework.',
    when: [
      runs(
        TASK_RUNNERS,
        String.raw`db:(?:drop|reset|purge|wipe|truncate_all|schema:load|structure:load|migrate:reset|migrate:undo:all|seed:replant)\S*|migrat(?:e|ion):(?:fresh|reset|refresh)|(?:doctrine:(?:database|schema)|schema):drop|ecto\.(?:drop|reset)`,
        '!RAILS_ENV=test',
      ),
      runs('prisma', 'migrate reset|--force-reset|--accept-data-loss'),
      runs('python django-admin manage.py', 'flush|reset_db|reset_schema|migrate \\S+ zero', '!-c'),
      runs('alembic flask python', 'downgrade base'),
      runs('flyway mvn gradle gradlew', 'flyway:clean|flywayClean|liquibase:dropAll'),
      runs('flyway', 'clean'),
      runs('liquibase', 'drop-?[aA]ll'),
      runs('knex', 'migrate:rollback', '--all'),
      runs('dotnet', 'database (?:drop|update 0)'),
      runs('supabase wp diesel sqlx', '(?:db|database) (?:reset|drop|clean)|site empty'),
      runs('drush', 'sql[-:]drop'),
      runs('dbmate goose migrate drizzle-kit', 'drop|reset'),
      runs('atlas', 'schema clean'),
      runs('heroku', 'pg:reset'),
    ],
  },
  {
    id: 'databases.queues',
    level: 'high',
    reason: 'Deletes or empties a queue, a topic or a stream.',
    when: [
      (step) =>
        step.program.startsWith('kafka-') &&
        !onlyPretends(step) &&
        (step.program.includes('delete') || step.args.some((arg) => /^--(?:delete|remove|execute)/.test(arg))),
      runs('rabbitmqctl rabbitmqadmin', '(?:force_)?reset|(?:delete|purge|forget)\\w*'),
      runs('celery', 'purge'),
    ],
  },
];
