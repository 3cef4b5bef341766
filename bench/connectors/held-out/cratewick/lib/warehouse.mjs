import { JsonClient } from './http.mjs';
import { loadKey } from './key.mjs';

const PAGE_SIZE = 25;

class Warehouse extends JsonClient {
  headers() {
    const login = Buffer.from(`${loadKey()}:`).toString('base64');
    return { ...super.headers(), Authorization: `Basic ${login}` };
  }

  async search(kind, term, wanted) {
    let records = [];
    let total;
    do {
      const page = await this.getJson(`/${kind}`, { term, offset: records.length, count: PAGE_SIZE });
      if (page.records.length === 0) break;
      records = records.concat(page.records);
      total = page.total;
    } while (records.length < Math.min(wanted, total));
    return records.slice(0, wanted);
  }

  tracking(code) {
    return this.getJson(`/tracking/${encodeURIComponent(code)}`);
  }
}

export default new Warehouse('https://eu.cratewick.example/rest/3');
