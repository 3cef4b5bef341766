export function wordSet(words: string): ReadonlySet<string> {
  return new Set(words.trim().split(/\s+/));
}

/** Verbs that only look or compute, wherever they stand in a name. */
export const READ_VERBS = wordSet(`
  get fetch retrieve find describe lookup show read browse explain inspect exists has is can peek head enumerate
  suggest autocomplete typeahead validate verify calculate compute compare analyze analyse detect classify recognize
  identify predict infer embed rerank tokenize translate summarize summarise extract geocode enrich evaluate simulate
  recommend discover introspect ping whoami select aggregate distinct paginate iterate scrape parse convert obtain decode goto
  geolocate converse sanitize
  mget msearch hget hgetall hmget hkeys hvals hlen hexists hscan lrange llen lindex smembers sismember scard sscan
  sinter sunion sdiff srandmember zrange zrevrange zrangebyscore zrevrangebyscore zscore zcard zcount zrank zscan
  xrange xrevrange xread xlen strlen ttl pttl dbsize readdir lstat stat`);

/** Words that read when they are the verb, but are as often a thing that is made or changed: `list`, `lists.create`. */
export const READ_NOUNS = wordSet(`
  search query list count report filter view check match preview scan scroll download export load estimate quote diff
  info information detail details status stats statistics summary history metadata overview results availability
  balance me exist all first many lookups finder checker validation validator verification verifier enrichment
  suggestions recommendations similar similarity nearest nearby aggregation aggregations facets breakdown timeseries
  freebusy embeddings embedding completions moderations translation sentiment inference ocr geocoding directions
  distance matrix forecast jql cql soql select retrieval keys health version counts usage where reputation whois related categorize
  analysis classification extraction detection recognition estimation geolocation parser reader timeline transcribe`);

/** Verbs so plain that even a GET to them is taken for an action. */
export const ACTION_VERBS = wordSet(`
  create add insert update delete del remove destroy erase purge send set unset save submit cancel subscribe
  unsubscribe enable disable activate deactivate approve reject assign unassign revoke reset restart reboot terminate
  mark unmark toggle increment decrement rename upsert modify publish unpublish unarchive reopen resend acknowledge
  dismiss suspend unsuspend unblock unlock unfollow unstar unpin unlink deregister unregister enroll unenroll wipe close
  clear flush snooze escalate upvote downvote invalidate incr decr deassociate disassociate`);

/** Verbs that change something, wherever they stand in a name. */
export const WRITE_VERBS = wordSet(`
  ${[...ACTION_VERBS].join(' ')}
  put patch write edit append prepend replace move copy duplicate clone make attach detach apply accept decline deny
  register restore undelete truncate drop mutate persist enqueue dequeue notify expire ingest reindex
  provision deprovision allocate associate dissociate promote demote upgrade downgrade install uninstall
  pause unpause resume stop kill shutdown rotate redeem renew reschedule reorder reassign finalize void pay withdraw
  confirm ban unban kick mute unmute hide unhide retweet unretweet unlike untag unshare unwatch unflag leave invite
  ack nack produce emit dispatch redeploy revert migrate overwrite regenerate reserve redact anonymize grant restrict prune settle requeue repost reinstate override undo
  untrash unsave unmerge unfavorite unschedule uncomplete unresolve
  replicate adjust increase decrease suppress shorten hangup speak unsuppress unban unenroll deduct reimburse reactivate relaunch
  mkdir rmdir rm chmod chown touch
  incrby incrbyfloat decrby setex psetex setnx mset msetnx getset getdel getex hset hsetnx hmset hdel hincrby
  lpush rpush lpop rpop blpop brpop lrem lset ltrim lmove sadd srem spop smove zadd zrem zincrby zpopmin zpopmax xadd xdel
  xack xtrim pfadd geoadd pexpire expireat flushall flushdb hincrbyfloat rpoplpush brpoplpush blmove lpushx rpushx
  linsert zremrangebyscore zremrangebyrank zunionstore zinterstore sunionstore sinterstore setbit setrange renamenx`);

/** Words that change something when they are the verb, but are as often a thing that is read: `comment`, `comment.list`. */
export const WRITE_NOUNS = wordSet(`
  post push upload import merge archive trash comment reply forward share tweet like follow star pin flag tag vote react
  schedule book order charge refund capture transfer deposit purchase checkout deploy release rollback commit trigger
  start launch sync index store record track log block lock link join complete resolve change new generate sign
  broadcast alias bulk swap scale fork rate answer respond refresh retry rerun abort finish fulfill open reverse transition claim favorite bookmark sell buy ship
  backup mail sale award credit debit blacklist whitelist manage dial`);

/** Verbs that leave it to their object or their arguments: `runReport`, `execute(sql)`, `batchGet`. */
export const CARRIER_VERBS = wordSet(`
  run execute exec do perform call invoke request make process handle batch bulk multi try api rpc command raw unsafe`);

/** Work that a service keeps a record of, and that changes things when it is run: `runTask`, `workflows.execute`. */
export const JOBS = wordSet(
  'task job workflow instance pipeline build sync connection actor flow automation scenario playbook',
);

/** Called by its bare name with an id, a client looks one of these up: `client.issue(id)`. */
export const RECORDS = wordSet(`
  issue ticket team project user member viewer organization account cycle label document page customer contact company
  repository resource tree board card item attachment milestone initiative`);

/** Things that a service keeps. A POST to them stores something, however much its path or body speaks of searching. */
export const KEPT_THINGS = wordSet(`
  saved recent history subscription subscriptions alert alerts index indexes indices log logs audit feedback click clicks
  telemetry tracking analytics usage favorite favorites favourites bookmark bookmarks pins settings synonyms templates
  webhook webhooks hooks views watchers watches schedules cache`);

/** After a verb, these make it the name of a record: `send-statistics`, `delete_requests`, `add-ons`. */
export const RECORD_NOUNS = wordSet(`
  status statuses state history log logs stats statistics report reports requests jobs options meta metadata ons on ins
  time times date dates reasons rules policy policies quota limits count info details summary preview form url link
  types activity activities results events as list price prices kline chart`);

export const CREDENTIAL_NOUNS = wordSet(`
  token oauth oauth2 auth authenticate authentication authorize login logon signin jwt accesstoken gettoken`);

/** What a client is made of or set up with: `createPool`, `setApiKey`, `config.update`. */
export const SETUP_NOUNS = wordSet(`
  client api sdk instance connection pool transport transporter agent config configuration options option defaults
  credentials credential token auth authentication apikey key secret header headers timeout url uri host endpoint region
  version middleware plugin plugins interceptor interceptors listener listeners handler logger level parser provider
  factory builder adapter proxy retries retry environment viewport scopes strategy fetch context locale language limit offset size filter sort param params parameter
  scope`);
