import { readKey } from './credential.mjs';

const ENDPOINT = 'https://api.roadmapper.example.com/graphql';
const RETRY_DELAYS = [0, 300, 900];

export async function graphql(query, variables) {
  const failures = [];
  for (const delay of RETRY_DELAYS) {
    if (delay) await new Promise((resolve) => setTimeout(resolve, delay));
    const response = await fetch(ENDPOINT, {
      method: 'POST',
      headers: { authorization: readKey() ?? '', 'content-type': 'application/json' },
      body: JSON.stringify({ query, variables }),
      signal: AbortSignal.timeout(8000),
    });
    if (response.status >= 500) {
      failures.push(response.status);
      continue;
    }
    const { data, errors } = await response.json();
    if (errors?.length) throw new Error(errors.map((error) => error.message).join('; '));
    return data;
  }
  throw new Error(`Roadmapper kept failing: ${failures.join(', ')}`);
}

export async function paginate(query, variables, pick, limit) {
  const nodes = [];
  let after = null;
  while (nodes.length < limit) {
    const connection = pick(await graphql(query, { ...variables, after, first: Math.min(limit, 25) }));
    nodes.push(...connection.nodes);
    if (!connection.pageInfo.hasNextPage) break;
    after = connection.pageInfo.endCursor;
  }
  return nodes;
}

export function clip(text, length = 280) {
  const flat = String(text ?? '')
    .replace(/[#*_`>]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
  return flat.length <= length ? flat : `${flat.slice(0, length - 1)}…`;
}
