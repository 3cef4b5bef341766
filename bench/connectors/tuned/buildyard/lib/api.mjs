import { readKey } from './credential.mjs';

const API = process.env.BUILDYARD_URL || 'https://buildyard.example.com/api/v4';

function nextLink(header) {
  for (const part of (header ?? '').split(',')) {
    const match = /<([^>]+)>;\s*rel="next"/.exec(part);
    if (match) return match[1];
  }
  return undefined;
}

async function send(url) {
  let delay = 200;
  while (true) {
    const response = await fetch(url, {
      headers: { 'private-token': readKey() ?? '' },
      signal: AbortSignal.timeout(7000),
    });
    if (response.ok) return response;
    if (response.status === 404) return undefined;
    if (response.status < 500 || delay > 1000) throw new Error(`Buildyard answered ${response.status}.`);
    await new Promise((resolve) => setTimeout(resolve, delay));
    delay *= 2;
  }
}

export async function getAll(path, params, maxPages = 3) {
  const rows = [];
  let url = `${API}${path}?${new URLSearchParams(params)}`;
  for (let page = 0; url && page < maxPages; page++) {
    const response = await send(url);
    if (!response) break;
    rows.push(...(await response.json()));
    url = nextLink(response.headers.get('link'));
  }
  return rows;
}

export async function logTail(projectId, jobId, lineCount = 15) {
  const response = await send(`${API}/projects/${projectId}/jobs/${jobId}/trace`);
  if (!response) return '';
  const lines = (await response.text()).split('\n').map((line) => line.trimEnd());
  return lines
    .filter((line) => line && !line.startsWith('section_'))
    .slice(-lineCount)
    .join('\n');
}

export const describe = (pipeline) => `#${pipeline.id} on ${pipeline.ref}: ${pipeline.status.replaceAll('_', ' ')}`;
