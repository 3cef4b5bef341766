/** How a connector uses a library. Nothing here is ever called, only imported. */
export interface Use {
  readonly imports: string;
  /** Runs while the module loads. */
  readonly top?: string;
  /** An expression that only reads, and one that writes. `q` is the tool's query. */
  readonly read: string;
  readonly write?: string;
  /** Other sources, by their names. */
  readonly files?: Readonly<Record<string, string>>;
  /** It was not looked at while the kit's handling of bundles was written. */
  readonly isHeldOut?: true;
}

const API = 'https://api.example.com';

/** A library that cannot write gets a write beside it. */
export const PLAIN_WRITE = `fetch('${API}/tickets/' + encodeURIComponent(q), { method: 'DELETE' })`;

export const LIBRARIES: Record<string, Use> = {
  axios: {
    imports: `import axios from 'axios';`,
    top: `const api = axios.create({ baseURL: '${API}' });`,
    read: `api.get('/tickets', { params: { q } })`,
    write: `api.delete('/tickets/7')`,
  },
  got: {
    imports: `import got from 'got';`,
    read: `got('${API}/tickets').json()`,
    write: `got.put('${API}/tickets/7')`,
  },
  ky: {
    imports: `import ky from 'ky';`,
    read: `ky.get('${API}/tickets').json()`,
    write: `ky.delete('${API}/tickets/7')`,
  },
  'node-fetch': {
    imports: `import request from 'node-fetch';`,
    read: `request('${API}/tickets')`,
    write: `request('${API}/tickets/7', { method: 'DELETE' })`,
  },
  undici: {
    imports: `import { request } from 'undici';`,
    read: `request('${API}/tickets')`,
    write: `request('${API}/tickets/7', { method: 'PATCH' })`,
  },
  superagent: {
    imports: `import superagent from 'superagent';`,
    read: `superagent.get('${API}/tickets')`,
    write: `superagent.del('${API}/tickets/7')`,
  },
  octokit: {
    imports: `import { Octokit } from '@octokit/rest';`,
    top: `const github = new Octokit({ auth: process.env.ACME_API_KEY });`,
    read: `github.rest.search.issuesAndPullRequests({ q })`,
    write: `github.rest.issues.createComment({ owner: 'a', repo: 'b', issue_number: 1, body: q })`,
  },
  'aws-s3': {
    imports: `import { DeleteObjectCommand, ListObjectsV2Command, S3Client } from '@aws-sdk/client-s3';`,
    top: `const s3 = new S3Client({ region: 'eu-west-1' });`,
    read: `s3.send(new ListObjectsV2Command({ Bucket: 'docs', Prefix: q }))`,
    write: `s3.send(new DeleteObjectCommand({ Bucket: 'docs', Key: 'old' }))`,
  },
  stripe: {
    imports: `import Stripe from 'stripe';`,
    read: `new Stripe(key()).customers.list({ email: q })`,
    write: `new Stripe(key()).refunds.create({ charge: q })`,
  },
  slack: {
    imports: `import { WebClient } from '@slack/web-api';`,
    top: `const slack = new WebClient(process.env.ACME_API_KEY);`,
    read: `slack.search.messages({ query: q })`,
    write: `slack.chat.postMessage({ channel: 'C1', text: q })`,
  },
  notion: {
    imports: `import { Client as Notion } from '@notionhq/client';`,
    read: `new Notion({ auth: key() }).search({ query: q })`,
    write: `new Notion({ auth: key() }).pages.update({ page_id: q, archived: true })`,
  },
  openai: {
    imports: `import OpenAI from 'openai';`,
    read: `new OpenAI({ apiKey: key() }).files.list()`,
    write: `new OpenAI({ apiKey: key() }).files.delete(q)`,
  },
  'graphql-request': {
    imports: `import { gql, request } from 'graphql-request';`,
    read: `request('${API}/graphql', gql\`query { tickets { id } }\`)`,
    write: `request('${API}/graphql', gql\`mutation { closeTicket(id: 7) { id } }\`)`,
  },
  pg: {
    imports: `import pg from 'pg';`,
    top: `const pool = new pg.Pool();`,
    read: `pool.query('SELECT id FROM tickets WHERE title = $1', [q])`,
    write: `pool.query('DELETE FROM tickets WHERE title = $1', [q])`,
  },
  mysql2: {
    imports: `import mysql from 'mysql2/promise';`,
    read: `mysql.createPool(key()).query('SELECT id FROM tickets WHERE title = ?', [q])`,
    write: `mysql.createPool(key()).execute('UPDATE tickets SET title = ?', [q])`,
  },
  mongodb: {
    imports: `import { MongoClient } from 'mongodb';`,
    read: `new MongoClient(key()).db().collection('tickets').findOne({ title: q })`,
    write: `new MongoClient(key()).db().collection('tickets').deleteMany({ title: q })`,
  },
  ioredis: {
    imports: `import Redis from 'ioredis';`,
    read: `new Redis(key()).get(q)`,
    write: `new Redis(key()).del(q)`,
  },
  'fs-extra': {
    imports: `import * as fse from 'fs-extra';`,
    read: `fse.pathExists('/srv/a')`,
    write: `fse.remove('/srv/a')`,
  },
  execa: { imports: `import { execa } from 'execa';`, read: `execa('git', ['log'])`, write: `execa('git', ['push'])` },
  'p-retry': {
    imports: `import pRetry from 'p-retry';`,
    read: `pRetry(() => fetch('${API}/tickets').then(({ ok }) => ok))`,
    write: `pRetry(() => fetch('${API}/tickets/7', { method: 'DELETE' }).then(({ ok }) => ok))`,
  },
  'html-to-text': { imports: `import { convert } from 'html-to-text';`, read: `convert(q, { wordwrap: false })` },
  zod: { imports: `import { z } from 'zod';`, top: `const Query = z.string().min(1);`, read: `Query.parse(q)` },
  lodash: { imports: `import _ from 'lodash';`, read: `_.remove(_.words(q), (word) => word === 'a')` },
  'lodash-es': { imports: `import { set, words } from 'lodash-es';`, read: `set({}, 'words', words(q))` },
  jsonwebtoken: { imports: `import jwt from 'jsonwebtoken';`, read: `jwt.decode(q)` },
  'date-fns': { imports: `import { addDays, format } from 'date-fns';`, read: `format(addDays(q, 1), 'yyyy')` },
  dayjs: { imports: `import dayjs from 'dayjs';`, read: `dayjs(q).add(1, 'day').format()` },
  'js-yaml': { imports: `import * as yaml from 'js-yaml';`, read: `yaml.load(q)` },
  cheerio: { imports: `import * as cheerio from 'cheerio';`, read: `cheerio.load(q)('script').remove().text()` },
  marked: { imports: ``, read: `(await import('marked')).parse(q)` },
  uuid: { imports: `import { v4 as uuid } from 'uuid';`, read: `uuid() + q` },
  'fast-xml-parser': { imports: `import { XMLParser } from 'fast-xml-parser';`, read: `new XMLParser().parse(q)` },
  'lru-cache': {
    imports: `import { LRUCache } from 'lru-cache';`,
    top: `const cache = new LRUCache({ max: 10 });`,
    read: `cache.delete(q)`,
  },
  'aws-dynamodb': {
    imports: `import { DynamoDBClient, GetItemCommand, PutItemCommand } from '@aws-sdk/client-dynamodb';`,
    top: `const db = new DynamoDBClient({ region: 'eu-west-1' });`,
    read: `db.send(new GetItemCommand({ TableName: 'tickets', Key: { id: { S: q } } }))`,
    write: `db.send(new PutItemCommand({ TableName: 'tickets', Item: { id: { S: q } } }))`,
  },
  elasticsearch: {
    imports: `import { Client } from '@elastic/elasticsearch';`,
    read: `new Client({ node: key() }).search({ index: 'tickets', q })`,
    write: `new Client({ node: key() }).deleteByQuery({ index: 'tickets', q })`,
  },
  linear: {
    imports: `import { LinearClient } from '@linear/sdk';`,
    read: `new LinearClient({ apiKey: key() }).searchIssues(q)`,
    write: `new LinearClient({ apiKey: key() }).createIssue({ teamId: 'a', title: q })`,
  },
  supabase: {
    imports: `import { createClient } from '@supabase/supabase-js';`,
    top: `const connect = () => createClient('${API}', key());`,
    read: `connect().from('tickets').select('id').eq('title', q)`,
    write: `connect().from('tickets').delete().eq('title', q)`,
  },
  airtable: {
    imports: `import Airtable from 'airtable';`,
    read: `new Airtable({ apiKey: key() }).base('a').table('Tickets').find(q)`,
    write: `new Airtable({ apiKey: key() }).base('a').table('Tickets').update(q, {})`,
  },
  redis: {
    imports: `import { createClient } from 'redis';`,
    top: `const redis = createClient();`,
    read: `redis.get(q)`,
    write: `redis.set(q, '1')`,
  },
  postgres: {
    imports: `import postgres from 'postgres';`,
    top: `const sql = postgres();`,
    read: 'sql`select id from tickets where title = ${q}`',
    write: 'sql`delete from tickets where title = ${q}`',
  },
  ofetch: {
    imports: `import { ofetch } from 'ofetch';`,
    read: `ofetch('${API}/tickets', { query: { q } })`,
    write: `ofetch('${API}/tickets/7', { method: 'PUT' })`,
  },
  wretch: {
    imports: `import wretch from 'wretch';`,
    read: `wretch('${API}').url('/tickets').get().json()`,
    write: `wretch('${API}').url('/tickets/7').delete().res()`,
  },
  nodemailer: {
    imports: `import nodemailer from 'nodemailer';`,
    read: `nodemailer.createTransport(key()).verify()`,
    write: `nodemailer.createTransport(key()).sendMail({ to: 'a@example.com', text: q })`,
  },
  jose: { imports: `import * as jose from 'jose';`, read: `jose.decodeJwt(q)` },
  turndown: { imports: `import Turndown from 'turndown';`, read: `new Turndown().turndown(q)` },
  valibot: {
    imports: `import * as v from 'valibot';`,
    top: `const Query = v.pipe(v.string(), v.trim());`,
    read: `v.parse(Query, q)`,
  },
  papaparse: { imports: `import Papa from 'papaparse';`, read: `Papa.parse(q).data` },
  luxon: {
    imports: `import { DateTime } from 'luxon';`,
    read: `DateTime.fromISO(q).set({ day: 1 }).toISO()`,
  },

  anthropic: {
    isHeldOut: true,
    imports: `import Anthropic from '@anthropic-ai/sdk';`,
    read: `new Anthropic({ apiKey: key() }).models.list()`,
    write: `new Anthropic({ apiKey: key() }).messages.batches.delete(q)`,
  },
  sendgrid: {
    isHeldOut: true,
    imports: `import mail from '@sendgrid/mail';`,
    read: `mail.setTimeout(5000)`,
    write: `mail.send({ to: 'a@example.com', from: 'b@example.com', text: q })`,
  },
  twilio: {
    isHeldOut: true,
    imports: `import twilio from 'twilio';`,
    read: `twilio('AC1', key()).messages.list({ to: q })`,
    write: `twilio('AC1', key()).messages.create({ to: '+1', body: q })`,
  },
  'google-drive': {
    isHeldOut: true,
    imports: `import { drive } from '@googleapis/drive';`,
    top: `const google = drive({ version: 'v3', auth: process.env.ACME_API_KEY });`,
    read: `google.files.list({ q })`,
    write: `google.files.delete({ fileId: q })`,
  },
  gitlab: {
    isHeldOut: true,
    imports: `import { Gitlab } from '@gitbeaker/rest';`,
    top: `const gitlab = new Gitlab({ token: process.env.ACME_API_KEY });`,
    read: `gitlab.Issues.all({ search: q })`,
    write: `gitlab.Issues.remove(1, 7)`,
  },
  algolia: {
    isHeldOut: true,
    imports: `import { algoliasearch } from 'algoliasearch';`,
    read: `algoliasearch('app', key()).searchSingleIndex({ indexName: 'docs', searchParams: { query: q } })`,
    write: `algoliasearch('app', key()).deleteObject({ indexName: 'docs', objectID: q })`,
  },
  'simple-git': {
    isHeldOut: true,
    imports: `import { simpleGit } from 'simple-git';`,
    top: `const git = simpleGit();`,
    read: `git.log()`,
    write: `git.push()`,
  },
  kysely: {
    isHeldOut: true,
    imports: `import { Kysely, PostgresDialect } from 'kysely'; import pg from 'pg';`,
    top: `const db = new Kysely({ dialect: new PostgresDialect({ pool: new pg.Pool() }) });`,
    read: `db.selectFrom('tickets').selectAll().where('title', '=', q).execute()`,
    write: `db.deleteFrom('tickets').where('title', '=', q).execute()`,
  },
  needle: {
    isHeldOut: true,
    imports: `import needle from 'needle';`,
    read: `needle('get', '${API}/tickets')`,
    write: `needle('delete', '${API}/tickets/7')`,
  },
  moment: {
    isHeldOut: true,
    imports: `import moment from 'moment';`,
    read: `moment(q).add(1, 'day').set('hour', 0).format()`,
  },
  joi: {
    isHeldOut: true,
    imports: `import Joi from 'joi';`,
    top: `const Query = Joi.string().max(99);`,
    read: `Query.validate(q).value`,
  },
  'markdown-it': {
    isHeldOut: true,
    imports: `import markdown from 'markdown-it';`,
    top: `const renderer = markdown();`,
    read: `renderer.render(q)`,
  },
};
