import { readKey } from './credential.mjs';

const REGIONS = { us: 'https://api.alertfold.example.com', eu: 'https://api.eu.alertfold.example.com' };

function queryString(params) {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) {
    if (Array.isArray(value)) value.forEach((each) => search.append(`${name}[]`, each));
    else if (value != null) search.set(name, String(value));
  }
  const text = search.toString();
  return text ? `?${text}` : '';
}

export function createClient(region = process.env.ALERTFOLD_REGION) {
  const base = REGIONS[region] ?? REGIONS.us;

  async function get(path, params = {}, attempt = 0) {
    const controller = new AbortController();
    const timer = setTimeout(() => controller.abort(), 5000);
    try {
      const response = await fetch(`${base}${path}${queryString(params)}`, {
        headers: { authorization: `Token token=${readKey()}` },
        signal: controller.signal,
      });
      if (response.status === 429 && attempt < 2) {
        await new Promise((resolve) => setTimeout(resolve, 2 ** attempt * 300));
        return await get(path, params, attempt + 1);
      }
      if (response.status === 401) throw new Error('Alertfold refused the key.');
      if (!response.ok) throw new Error(`Alertfold answered ${response.status}.`);
      return await response.json();
    } finally {
      clearTimeout(timer);
    }
  }

  async function list(resource, params, max) {
    const rows = [];
    for (let offset = 0; rows.length < max; offset += 25) {
      const page = await get(`/${resource}`, { ...params, offset, limit: 25 });
      rows.push(...(page[resource] ?? []));
      if (!page.more) break;
    }
    return rows.slice(0, max);
  }

  return { get, list };
}

export function ago(timestamp) {
  const minutes = Math.round((Date.now() - Date.parse(timestamp)) / 60_000);
  if (minutes < 60) return `${minutes} min ago`;
  return minutes < 1440 ? `${Math.round(minutes / 60)} h ago` : `${Math.round(minutes / 1440)} days ago`;
}
