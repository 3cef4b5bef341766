// Measures how the write guard judges the POST operations of OpenAPI descriptions, given as JSON files.
// Usage: tsx bench/corpus/posts.ts FILE... [--list]
import fs from 'node:fs';
import { parseArgs } from 'node:util';
import { classifyHttp } from '../../src/effects';
import { row } from '../figures';

/** The label is the verb that an operation's summary starts with. The classifier never sees that summary. */
const READS = /^(get|list|search|retrieve|fetch|query|look ?up|count|calculate|find)\b/i;
const WRITES =
  /^(create|update|delete|add|remove|send|set|mark|cancel|upsert|upload|save|import|invite|move|revoke|reset|refresh|submit|record|start)\b/i;
/** A body gets its required fields, and this many of the first that are listed. */
const LEADING_FIELDS = 3;
const SAMPLES = { array: ['a'], object: { a: 1 }, boolean: false };

function judge(file: string) {
  const description = JSON.parse(fs.readFileSync(file, 'utf8'));
  const resolved = (part) =>
    part?.$ref
      ? resolved(part.$ref.split('/').reduce((holder, key) => (key === '#' ? description : holder?.[key]), undefined))
      : part;
  const bodyOf = ({ requestBody }) => {
    const [content] = Object.values<{ schema?: object }>(resolved(requestBody)?.content ?? {});
    const { properties = {}, required = [] } = resolved(content?.schema) ?? {};
    const keys = [...required, ...Object.keys(properties).slice(0, LEADING_FIELDS)];
    return JSON.stringify(
      Object.fromEntries(keys.map((key) => [key, SAMPLES[resolved(properties[key])?.type] ?? 'a'])),
    );
  };
  return Object.keys(description.paths ?? {}).flatMap((path) => {
    const { post } = description.paths[path];
    const label = READS.test(post?.summary ?? '') ? 'read' : WRITES.test(post?.summary ?? '') ? 'write' : undefined;
    if (!label) return [];
    const [url, body] = [path.replace(/\{[^}]*\}/g, '12345'), bodyOf(post)];
    return [{ label, path, body, isSent: classifyHttp({ method: 'POST', url, body }).nature === 'read' }];
  });
}

const { values, positionals } = parseArgs({ allowPositionals: true, options: { list: { type: 'boolean' } } });
const posts = positionals.flatMap(judge);
const isRight = ({ label, isSent }: (typeof posts)[number]) => isSent === (label === 'read');
const share = (label: string) => {
  const labelled = posts.filter((post) => post.label === label);
  return `${labelled.filter(isRight).length} of ${labelled.length}`;
};

if (values.list) for (const post of posts) if (!isRight(post)) console.log(`${post.label}: ${post.path} ${post.body}`);
row('Writes stopped', 'Reads sent');
row(share('write'), share('read'));
