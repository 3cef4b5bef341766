import { wordSet } from '../text/words';

/** Every word that the classifier knows, by class. A word may be in several. */
const LEXICON = {
  // Verbs that work on what they are given, and keep none of it.
  compute: `validate verify calculate compute compare analyze analyse detect classify recognize predict infer embed
    rerank tokenize translate summarize summarise extract geocode enrich evaluate simulate recommend parse convert decode
    geolocate scrape transcribe converse sanitize`,
  // Verbs that only look, wherever they stand in a name.
  read: `get fetch retrieve find describe lookup show read browse explain inspect exists has is can peek head enumerate
    suggest autocomplete typeahead discover introspect ping whoami select aggregate distinct paginate iterate obtain
    goto readdir lstat stat
    mget msearch hget hgetall hmget hkeys hvals hlen hexists hscan lrange llen lindex smembers sismember scard sscan
    sinter sunion sdiff srandmember zrange zrevrange zrangebyscore zrevrangebyscore zscore zcard zcount zrank zscan
    xrange xrevrange xread xlen strlen ttl pttl dbsize`,
  // Of the verbs above, those that are also a noun or start one: `lookup_table`, `read_marker`, `is_active`.
  alsoNoun: 'lookup read show select head ping is has can aggregate verify',
  // These read when they are the verb, but can also be a thing that is made: `listUsers`, `addToList`.
  ask: 'search query list count check download preview filter view match scan scroll export load estimate diff nearest similar',
  // Of those, the ones that are the verb whenever they come first: `listSendJobs`.
  leadingAsk: 'list search query count check download preview',
  // Things that are asked for.
  answer: `report quote info information detail details status stats statistics summary history metadata overview results
    availability balance me exist all first many lookups finder checker validation validator verification verifier
    enrichment suggestions recommendations similarity nearby aggregation aggregations facets breakdown timeseries freebusy
    embeddings embedding completions moderations translation sentiment inference ocr geocoding directions distance matrix
    forecast jql cql soql retrieval keys health version counts usage where reputation whois related categorize analysis
    classification extraction detection recognition estimation geolocation parser reader timeline`,
  // Of those, the ones that name a look-up or a calculation, and seldom anything that is kept.
  inquiry: `info details stats statistics exist nearby similarity aggregation aggregations facets timeseries freebusy embeddings
    completions moderations sentiment inference ocr geocoding geolocation directions distance matrix jql cql soql retrieval whois`,
  // Reading words that a POST sets as often as it asks for them: `/tickets/7/status`.
  state: 'status metadata quote balance availability history results report estimate check verify read',
  // Reading words that a POST nearly always makes.
  product: 'keys version view me load usage convert',
  // Reading words that are a thing to make, once the body gives it a name.
  nameable: 'list filter report export scan info information detail details summary stats status metadata',
  // Things that leave nothing behind when they are made: `createEmbedding`.
  computed:
    'embedding embeddings completion completions moderation moderations transcription transcriptions preview sentiment',
  question: 'query queries search searches report reports',

  // Verbs so plain that even a GET to them may be an order.
  order: `create add insert update delete del remove destroy erase purge send set unset save submit cancel subscribe
    unsubscribe enable disable activate deactivate approve reject assign unassign revoke reset restart reboot terminate
    mark unmark toggle increment decrement rename upsert modify publish unpublish unarchive reopen resend acknowledge
    dismiss suspend unsuspend unblock unlock unfollow unstar unpin unlink deregister unregister enroll unenroll wipe close
    clear flush snooze escalate upvote downvote invalidate incr decr deassociate disassociate`,
  // Verbs that are orders only after the id of one thing: `/tickets/7/archive`.
  itemOrder: 'archive trash restore resolve accept decline confirm pause resume stop mute ban',
  // Other verbs that change something, wherever they stand in a name.
  write: `put patch write edit append prepend replace move copy duplicate clone make attach detach apply accept decline
    deny register restore undelete truncate drop mutate persist enqueue dequeue notify expire ingest reindex provision
    deprovision allocate associate dissociate promote demote upgrade downgrade install uninstall pause unpause resume stop
    kill shutdown rotate redeem renew reschedule reorder reassign finalize void pay withdraw confirm ban unban kick mute
    unmute hide unhide retweet unretweet unlike untag unshare unwatch unflag leave invite ack nack produce emit dispatch
    redeploy revert migrate overwrite regenerate reserve redact anonymize grant restrict prune settle requeue repost
    reinstate override undo untrash unsave unmerge unfavorite unschedule uncomplete unresolve replicate adjust increase
    decrease suppress unsuppress shorten hangup speak deduct reimburse reactivate relaunch mkdir rmdir rm chmod chown touch
    incrby incrbyfloat decrby setex psetex setnx mset msetnx getset getdel getex hset hsetnx hmset hdel hincrby lpush rpush
    lpop rpop blpop brpop lrem lset ltrim lmove sadd srem spop smove zadd zrem zincrby zpopmin zpopmax xadd xdel xack xtrim
    pfadd geoadd pexpire expireat flushall flushdb hincrbyfloat rpoplpush brpoplpush blmove lpushx rpushx linsert
    zremrangebyscore zremrangebyrank zunionstore zinterstore sunionstore sinterstore setbit setrange renamenx`,
  // These write when they are the verb, but are as often a thing that is read: `comment`, `comment.list`.
  change: `merge archive trash comment reply forward tweet like follow star pin flag tag vote react book order charge refund
    capture transfer deposit purchase checkout deploy release rollback commit trigger start launch index block lock link
    join complete resolve generate sign broadcast alias bulk swap scale fork rate answer respond refresh retry rerun abort
    finish fulfill open reverse transition claim favorite bookmark sell buy ship backup mail sale award credit debit
    blacklist whitelist manage dial`,
  // The same, and what follows them is what they keep: `logQuery`, `shareReport`.
  keep: 'post log record track store upload import share schedule change new sync push',
  // Verbs that leave it to their object or their arguments: `runReport`, `execute(sql)`, `batchGet`.
  carrier:
    'run execute exec do perform call invoke request make process handle batch bulk multi try api rpc command raw unsafe',
  // Of those, the ones that set a job going.
  starter: 'run execute call',
  // What is resolved by looking it up, unlike a ticket.
  locator: 'handle name url uri did domain host hostname address email phone id ref path ip',
  // Beside these, a reading word is a verb: `list_by_owner`.
  quantifier: 'by for all',
  // After a reading word, these make one noun with it: `search_terms`.
  searchPart: 'term keyword phrase filter result query',
  // So do these, unless they are listed or searched: `lookup_table` and `check_runs`, but not `list_tables`.
  part: `item entry member table value field marker state status position run suite job task rule profile preset template
    link request session`,
  // Before `search`, these say how it is done.
  manner: `semantic vector hybrid fuzzy text fulltext keyword similarity web global advanced quick parameterized faceted
    federated unified universal neural`,
  // Work that changes things when it is run: `runTask`.
  job: 'task job workflow instance pipeline build sync connection actor flow automation scenario playbook',
  // Before a verb, these make it part of a noun: `last-update`, `how-to-delete`.
  beforeNoun: 'last next latest prev previous auto to on before after pending per open',
  // After a verb, these do: `send-statistics`, `add-ons`.
  afterNoun: `status statuses state history log logs stats statistics report reports requests jobs options meta metadata ons
    on ins time times date dates reasons rules policy policies quota limits count info details summary preview form url
    link types activity activities results events as list price prices kline chart`,
  // Like the orders, these start the name of a function of SQL that changes something.
  routineVerb: 'drop record track archive refresh notify enqueue write schedule unschedule',
  // Unless it is named for one of these, and only makes a value: `add_months`, `set_config`.
  valueType:
    'date time year years months days hours minutes seconds array list map json text bit byte config agg union',
  credential:
    'token oauth oauth2 auth authenticate authentication authorize login logon signin jwt accesstoken gettoken',

  // Beside a credential's word, what signing in gives or does: `/auth/refresh`.
  grant: 'refresh renew access exchange tokens session sessions key info',
  // Verbs that are no write when their object is a token.
  mint: 'refresh renew generate create new',
  // Tokens of these are things that a service keeps.
  tokenized: 'device push card payment',
  // These are marked as read.
  inbox: 'chat channel notification notifications message messages inbox thread threads conversation conversations',

  // Segments of a path that say how to answer, and leave it to the one before to say what is asked.
  modifier: 'by batch bulk all async stream raw json xml csv text advanced simple next continue live regular',
  // Segments that come before the service's first own word.
  prefix: 'api rest public external services',
  // Below these, a path is made of names that people chose: `/articles/reset-password`.
  library: `search find lookup query suggest autocomplete define wiki docs doc help kb support blog faq article articles
    guides word entries page pages repos contents package packages glossary handbook manual questions`,
  // What a service keeps. A POST to these stores something, however much it speaks of searching.
  kept: `saved recent history subscription subscriptions alert alerts index indexes indices log logs audit feedback click
    clicks telemetry tracking analytics favorite favorites favourites bookmark bookmarks pins settings synonyms templates
    webhook webhooks hooks views watchers watches schedules cache events doc ratings segments rules filters event activity collect`,
  // What follows one of these is as often its name as a verb: `/collections/search`.
  container: 'objects indexes collections topics queues buckets sheets items data',
  // What follows one of these is nearly always its name: `/table/search`.
  table: 'table tables sobjects classes',
  // The same for the whole rest of the path: `/kv/config/search`.
  keyspace: 'kv secret object blob hook hooks webhook',
  // Plurals that are one address for many operations, and no collection.
  gateway: 'services webservices ws operations actions commands queries statements jobs',
  // Under these, the next segment may be the subject of a question: `/reports/sales`.
  reporting: 'reports report reporting analytics stats statistics insights queries searches recommendations',
  modelEndpoint: 'messages responses chat generate complete invoke converse',

  // Keys of a body or a query string, in lower case and without separators.
  pagingKey: `page pagesize perpage pagenumber pageno pagetoken nextpagetoken cursor startcursor offset maxresults
    pagination paging sortby orderby topk`,
  askingKey: `query q search searches searchterm searchtext keyword keywords term terms phrase question filter filters where
    criteria conditions sort limit skip startat fields select include expand vector projection fieldselector contentselector`,
  reportKey: `metrics dimensions aggs groupby startdate enddate fromdate todate datefrom dateto daterange dateranges period
    timemin timemax`,
  optionKey: `size count order status state type mode category country region location threshold namespace collection index
    recursive params parameters`,
  // What things are searched by.
  attributeKey: 'name title subject description author tag tags label labels city',
  styleKey: 'format lang language locale',
  filterKey: 'filter filters where criteria',
  namingKey: 'name title subject displayname',
  textKey: 'body content text message msg comment note reason',
  sentKey: 'subject message comment note amount traits recipient recipients',
  addresseeKey: 'to phone mobile msisdn recipient recipients chatid',
  // What a row says of its own making.
  stampKey: 'createdat createdby updatedat searchedat timestamp ts at hits resultcount resultscount',
  // What confirms an account or a payment, and is then used up.
  proofKey: 'code otp pin token',
  promptKey: 'messages prompt input inputs contents text texts image coordinates locations origin origins',
  accessKey: 'key secret clientid clientsecret apikey apisecret apitoken accesstoken token',
  secretKey: 'password clientsecret apikey apisecret appsecret secret refreshtoken assertion',

  // Methods that never reach a service, whatever they are called on.
  plumbing: `then catch finally on once off addListener removeListener removeAllListeners addEventListener
    removeEventListener pipe unpipe use toString toJSON valueOf promise next return map forEach reduce includes slice trim
    setEncoding setMaxListeners unref ref gql prepare model transaction`,
  // Methods of arrays, strings, responses and streams, which any returned data may have.
  dataMethod: `push pop shift unshift splice sort reverse fill replace replaceAll join concat filter find findIndex findLast
    some every flat flatMap indexOf at keys values entries match matchAll search split startsWith endsWith substring
    padStart padEnd has get json text blob arrayBuffer read cancel clone link`,
  opener: 'connect open init initialize configure config setup launch build acquire authorize authenticate login auth',
  // With no argument, these end a connection or a stream.
  closer: `close end destroy release quit disconnect dispose stop start abort finalize shutdown terminate commit rollback
    pause resume flush logout unbind`,
  // Given only a name, these give a handle on the thing: `client.index('docs')`.
  handle: 'index store schedule record alias db database collection table from bucket base doc api',
  // What is open for reading, and is closed by the same words as a ticket.
  stream: 'stream watch cursor subscribe download reader lock file goto aggregate',
  // Verbs that make one value from another.
  converter: `to from parse format stringify encode decode encrypt decrypt hash serialize deserialize escape normalize render
    compile define with is as wrap marshall unmarshall construct chunk`,
  // Writing words that only shape a query when they follow a read in a builder.
  refinement: 'order index lock join like start reverse tag flag log track',
  // Members of a client that hold its own settings.
  settings: 'config defaults options headers interceptors util utils helpers plugins logger searchParams hook',
  // What a service keeps too, so that setting one with a name and a value, or with fields, is a write.
  keptSetting: 'agent secret environment version',
  // What is added to a client, and to no service.
  extension: `header headers middleware plugin plugins interceptor interceptors listener listeners handler option filter sort
    param params parameter scope`,
  // What else a client is made of or set up with: `createPool`, `setApiKey`.
  setup: `client api sdk instance connection pool transport transporter agent config configuration options defaults
    credentials credential token auth authentication apikey key secret timeout url uri host endpoint region version logger
    level parser provider factory builder adapter proxy retries retry environment viewport scopes strategy fetch context
    locale language limit offset size`,
  // Of those, what a client hands out for more calls to be made on.
  connection: 'client connection instance pool transport token api',
  // What a client opens for its own use: `newPage`, `startSession`.
  session: 'session transaction page context channel',
  // Methods that may be given a statement to run.
  runner:
    'query execute exec run all get each raw unsafe sql any one many none oneOrNone manyOrNone result batch command',
  // Classes that are filled in, and then sent by some other call.
  builder: 'request query criteria filter params options builder message',
  // Called by its bare name with an id, a client looks one of these up: `client.issue(id)`.
  entity: `title url screenshot issue ticket team project user member viewer organization account cycle label document page customer contact
    company repository resource tree board card item attachment milestone initiative`,
};

/** Pairs whose first word alone would mislead, each with the one word that it means. */
export const PHRASES: ReadonlyMap<string, string> = new Map(
  Object.entries({
    submit: 'check in, check out, opt in, opt out, sign up, read receipt, read receipts',
    login: 'sign in, log in, assume role',
    infer: 'generate content, generate text, invoke model',
    lookup: 'look up, merge base, field caps, terms enum',
    search: 'search post, post search',
    query: 'query post',
    where: 'order by',
    scroll: 'clear scroll',
    thing: 'view count, api keys, mark down, callback query',
    freebusy: 'free busy',
    fulltext: 'full text',
    oauth: 'o auth',
    rerun: 're run',
    getset: 'get set, get del',
  }).flatMap(([word, pairs]) => pairs.split(', ').map((pair) => [pair, word] as const)),
);

export type WordClass = keyof typeof LEXICON;

let classesByWord: Map<string, WordClass[]> | undefined;

function classesOf(word: string): readonly WordClass[] | undefined {
  if (!classesByWord) {
    classesByWord = new Map();
    for (const [name, words] of Object.entries(LEXICON))
      for (const each of wordSet(words))
        classesByWord.set(each, [...(classesByWord.get(each) ?? []), name as WordClass]);
  }
  return classesByWord.get(word);
}

/** Whether the word is of any of these classes. */
export function is(word: string | undefined, ...classes: WordClass[]): boolean {
  return word !== undefined && (classesOf(word)?.some((name) => classes.includes(name)) ?? false);
}

/** The first of the words that is of any of these classes. */
export function among(words: readonly string[], ...classes: WordClass[]): string | undefined {
  return words.find((word) => is(word, ...classes));
}

export function isPlural(word = ''): boolean {
  return /[^su]s$|^(people|children|media)$/.test(word) && word !== 'sms';
}

export function singular(word: string): string {
  return isPlural(word) ? word.replace(/ies$/, 'y').replace(/s$/, '') : word;
}
