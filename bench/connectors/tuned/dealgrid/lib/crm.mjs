import { readKey } from './credential.mjs';

class Transport {
  #baseUrl;
  #retries;

  constructor(baseUrl, retries = 2) {
    this.#baseUrl = baseUrl;
    this.#retries = retries;
  }

  async request(method, path, payload) {
    const init = { method, headers: new Headers({ accept: 'application/json' }), signal: AbortSignal.timeout(6000) };
    init.headers.set('authorization', `Bearer ${readKey()}`);
    if (payload !== undefined) {
      init.headers.set('content-type', 'application/json');
      init.body = JSON.stringify(payload);
    }
    let response;
    for (let attempt = 0; attempt <= this.#retries; attempt++) {
      response = await fetch(new URL(path, this.#baseUrl), init);
      if (![429, 502, 503].includes(response.status)) break;
      await new Promise((resolve) => setTimeout(resolve, 400 * (attempt + 1)));
    }
    const text = await response.text();
    if (!response.ok) throw new Error(`Dealgrid answered ${response.status}: ${text.slice(0, 120)}`);
    return text ? JSON.parse(text) : null;
  }
}

export class Crm extends Transport {
  static PROPERTIES = {
    contacts: ['firstname', 'lastname', 'email'],
    companies: ['name', 'domain', 'industry'],
    deals: ['dealname', 'amount', 'dealstage'],
  };

  constructor() {
    super('https://api.dealgrid.example.com');
  }

  async search(kind, query, limit) {
    const found = [];
    let after;
    do {
      const page = await this.request('POST', `/crm/v3/objects/${kind}/search`, {
        query,
        after,
        limit,
        properties: Crm.PROPERTIES[kind],
      });
      for (const row of page.results) found.push({ id: row.id, kind, ...row.properties });
      after = page.paging?.next?.after;
    } while (after && found.length < limit);
    return found.slice(0, limit);
  }

  async ownerOf(row) {
    if (!row.owner_id) return undefined;
    const owner = await this.request('GET', `/crm/v3/owners/${row.owner_id}`);
    return [owner.firstName, owner.lastName].filter(Boolean).join(' ');
  }
}

export function labelOf(row) {
  return row.dealname ?? row.name ?? `${row.firstname ?? ''} ${row.lastname ?? ''}`.trim();
}
