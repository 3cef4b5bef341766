import { readKey } from './credential.mjs';

const MAX_ATTEMPTS = 3;
const sleep = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

export class ApiError extends Error {
  constructor(status, detail) {
    super(`Tracknest answered ${status}: ${detail}`);
    this.name = 'ApiError';
    this.status = status;
  }
}

export class Client {
  constructor({ baseUrl = process.env.TRACKNEST_URL ?? 'https://tracknest.example.com', timeoutMs = 8000 } = {}) {
    this.baseUrl = baseUrl.replace(/\/+$/, '');
    this.timeoutMs = timeoutMs;
  }

  headers() {
    const key = readKey();
    if (!key) throw new Error('Tracknest is not connected.');
    return { authorization: `Bearer ${key}`, accept: 'application/json' };
  }

  async get(path, params = {}) {
    const url = new URL(`${this.baseUrl}/rest/api/3${path}`);
    for (const [name, value] of Object.entries(params)) {
      if (value !== undefined && value !== null) url.searchParams.set(name, String(value));
    }
    let lastError;
    for (let attempt = 1; attempt <= MAX_ATTEMPTS; attempt++) {
      try {
        const response = await fetch(url, { headers: this.headers(), signal: AbortSignal.timeout(this.timeoutMs) });
        if (response.status === 429 || response.status >= 500) {
          lastError = new ApiError(response.status, 'try again later');
          await sleep(Number(response.headers.get('retry-after') ?? attempt) * 500);
          continue;
        }
        if (!response.ok) throw new ApiError(response.status, (await response.text()).slice(0, 200));
        return await response.json();
      } catch (error) {
        if (error instanceof ApiError) throw error;
        lastError = error;
      }
    }
    throw lastError;
  }

  async collect(path, params, limit) {
    const values = [];
    let startAt = 0;
    while (values.length < limit) {
      const page = await this.get(path, { ...params, startAt, maxResults: Math.min(50, limit - values.length) });
      values.push(...page.values);
      startAt += page.values.length;
      if (page.isLast || page.values.length === 0) break;
    }
    return values.slice(0, limit);
  }
}

export function summarize(issue) {
  const description = (issue.fields.description ?? '').replace(/\s+/g, ' ').trim();
  return {
    key: issue.key,
    title: `${issue.key} ${issue.fields.summary}`,
    status: issue.fields.status?.name ?? 'Unknown',
    text: description.length > 400 ? `${description.slice(0, 400)}…` : description,
  };
}
