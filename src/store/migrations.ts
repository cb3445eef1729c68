/** Migration n takes the database to version n. A released one never changes. */
export const migrations: string[] = [
  `
  CREATE TABLE projects (id TEXT PRIMARY KEY, name TEXT NOT NULL, instructions TEXT NOT NULL DEFAULT '', workspace TEXT) STRICT;

  CREATE TABLE chats (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL DEFAULT '',
    workspace TEXT NOT NULL,
    model TEXT,
    status TEXT NOT NULL DEFAULT 'idle',
    owner TEXT,
    leaf INTEGER NOT NULL DEFAULT 0,
    pinned INTEGER NOT NULL DEFAULT 0,
    project TEXT REFERENCES projects ON DELETE SET NULL,
    shelved INTEGER NOT NULL DEFAULT 0,
    brief TEXT,
    parent TEXT REFERENCES chats ON DELETE CASCADE,
    parent_turn INTEGER,
    parent_call TEXT,
    indexed_seq INTEGER NOT NULL DEFAULT 0,
    indexed_title TEXT NOT NULL DEFAULT '',
    has_unindexed_events INTEGER NOT NULL DEFAULT 0,
    updated_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX chats_by_time ON chats (updated_at);
  CREATE INDEX pinned_chats ON chats (updated_at) WHERE pinned;
  CREATE INDEX busy_chats ON chats (updated_at) WHERE status != 'idle';
  CREATE INDEX chats_by_project ON chats (project, updated_at) WHERE project IS NOT NULL;
  CREATE INDEX unindexed_chats ON chats (updated_at) WHERE (has_unindexed_events OR (indexed_seq AND title != indexed_title)) AND parent IS NULL;
  CREATE INDEX chats_by_parent ON chats (parent) WHERE parent IS NOT NULL;
  CREATE INDEX chats_by_owner ON chats (owner) WHERE owner IS NOT NULL;

  CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    chat TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    seq INTEGER NOT NULL,
    parent INTEGER NOT NULL,
    at INTEGER NOT NULL,
    type TEXT NOT NULL,
    data TEXT NOT NULL,
    UNIQUE (chat, seq)
  ) STRICT;
  CREATE TRIGGER note_unindexed_event AFTER INSERT ON events BEGIN
    UPDATE chats SET has_unindexed_events = 1 WHERE id = new.chat AND NOT has_unindexed_events;
  END;
  CREATE INDEX ruled_events ON events (id) WHERE type IN ('tool-start', 'tool-result') AND data ->> '$.rulings[0]' IS NOT NULL;

  CREATE INDEX messages_by_parent ON events (chat, parent, seq) WHERE type = 'user';

  CREATE TABLE queued_messages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    data TEXT NOT NULL
  ) STRICT;

  CREATE TABLE passages (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    document TEXT NOT NULL,
    part INTEGER NOT NULL,
    start INTEGER NOT NULL,
    heading TEXT NOT NULL DEFAULT '',
    text TEXT NOT NULL
  ) STRICT;
  CREATE INDEX passages_by_place ON passages (kind, document, part);
  CREATE INDEX passages_by_id ON passages (id, kind, document);
  CREATE VIRTUAL TABLE passage_terms USING fts5 (words, parts, context, tokenize = ascii);
  INSERT INTO passage_terms (passage_terms, rank) VALUES ('secure-delete', 1), ('automerge', 8);
  CREATE TABLE deleted_passages (id INTEGER PRIMARY KEY) STRICT;
  CREATE TRIGGER list_deleted_passage AFTER DELETE ON passages BEGIN INSERT INTO deleted_passages VALUES (old.id); END;

  CREATE TABLE passage_vectors (
    passage INTEGER NOT NULL REFERENCES passages ON DELETE CASCADE,
    start INTEGER NOT NULL,
    vector BLOB NOT NULL,
    UNIQUE (passage, start)
  ) STRICT;

  CREATE TABLE knowledge (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    source TEXT UNIQUE,
    folder TEXT REFERENCES knowledge ON DELETE CASCADE,
    fingerprint TEXT,
    tainted INTEGER NOT NULL,
    problem TEXT,
    updated_at INTEGER NOT NULL,
    text TEXT
  ) STRICT;
  CREATE INDEX knowledge_by_folder ON knowledge (folder, updated_at);
  CREATE TRIGGER erase_knowledge_passages AFTER DELETE ON knowledge BEGIN
    DELETE FROM passages WHERE kind = 'knowledge' AND document = old.id;
  END;

  CREATE TABLE revisions (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    subject TEXT NOT NULL,
    origin TEXT NOT NULL,
    chat TEXT REFERENCES chats ON DELETE SET NULL,
    at INTEGER NOT NULL,
    trees TEXT NOT NULL,
    elsewhere TEXT NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  CREATE INDEX revisions_by_chat ON revisions (chat);
  CREATE TABLE proposals (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    title TEXT NOT NULL,
    preview TEXT NOT NULL,
    chat TEXT REFERENCES chats ON DELETE CASCADE,
    at INTEGER NOT NULL,
    data TEXT,
    state TEXT NOT NULL DEFAULT 'open',
    revision INTEGER
  ) STRICT;

  CREATE INDEX proposals_by_chat ON proposals (chat);
  CREATE TABLE skills (
    name TEXT PRIMARY KEY,
    description TEXT NOT NULL,
    problem TEXT,
    stamp TEXT NOT NULL,
    author TEXT NOT NULL DEFAULT 'import',
    state TEXT NOT NULL DEFAULT 'active',
    pinned INTEGER NOT NULL DEFAULT 0,
    views INTEGER NOT NULL DEFAULT 0,
    uses INTEGER NOT NULL DEFAULT 0,
    patches INTEGER NOT NULL DEFAULT 0,
    active_at INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE drafts (chat TEXT PRIMARY KEY REFERENCES chats ON DELETE CASCADE, data TEXT NOT NULL) STRICT;

  CREATE TABLE attachment_blobs (hash TEXT PRIMARY KEY, size INTEGER NOT NULL) STRICT;

  CREATE TABLE attachments (
    id TEXT PRIMARY KEY,
    chat TEXT REFERENCES chats ON DELETE CASCADE,
    project TEXT REFERENCES projects ON DELETE CASCADE,
    original TEXT NOT NULL,
    reading TEXT NOT NULL,
    data TEXT NOT NULL,
    created_at INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX attachments_by_chat ON attachments (chat, original);

  CREATE TABLE log (id INTEGER PRIMARY KEY, at INTEGER NOT NULL, chat TEXT REFERENCES chats ON DELETE CASCADE, data TEXT NOT NULL) STRICT;

  CREATE TABLE settings (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  CREATE TABLE grants (
    id INTEGER PRIMARY KEY,
    chat TEXT REFERENCES chats ON DELETE CASCADE,
    app TEXT REFERENCES apps ON DELETE CASCADE,
    held INTEGER NOT NULL DEFAULT 0,
    scope TEXT NOT NULL
  ) STRICT;

  CREATE INDEX grants_by_chat ON grants (chat);
  CREATE TABLE listings (hash TEXT PRIMARY KEY, entries TEXT NOT NULL) STRICT;
  CREATE TABLE sightings (path TEXT PRIMARY KEY, fingerprint TEXT NOT NULL, hash TEXT NOT NULL) STRICT, WITHOUT ROWID;
  CREATE TABLE named_trees (name TEXT PRIMARY KEY, tree TEXT NOT NULL) STRICT;
  CREATE TABLE last_prune (id INTEGER PRIMARY KEY, at INTEGER NOT NULL) STRICT;

  CREATE TABLE watched_folders (
    chat TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    path TEXT NOT NULL,
    at REAL NOT NULL,
    PRIMARY KEY (chat, path)
  ) STRICT;

  CREATE TABLE watches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    chat TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    owner TEXT NOT NULL,
    path TEXT NOT NULL,
    tree TEXT NOT NULL,
    since REAL NOT NULL,
    late INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  CREATE TABLE changes (
    chat TEXT NOT NULL REFERENCES chats ON DELETE CASCADE,
    turn INTEGER NOT NULL,
    path TEXT NOT NULL,
    before TEXT NOT NULL,
    after TEXT NOT NULL,
    identity TEXT,
    shared INTEGER NOT NULL,
    undone INTEGER NOT NULL DEFAULT 0,
    at REAL NOT NULL,
    PRIMARY KEY (chat, turn, path)
  ) STRICT;
  CREATE INDEX changes_by_path ON changes (path);
  CREATE INDEX changes_by_time ON changes (at);
  CREATE INDEX changes_by_identity ON changes (identity) WHERE identity IS NOT NULL;

  CREATE TABLE apps (
    id TEXT PRIMARY KEY,
    ticket TEXT NOT NULL UNIQUE,
    enabled INTEGER NOT NULL DEFAULT 1,
    data_size INTEGER NOT NULL DEFAULT 0,
    registry TEXT,
    updated_at INTEGER NOT NULL
  ) STRICT;

  CREATE TABLE app_data (
    app TEXT NOT NULL REFERENCES apps ON DELETE CASCADE,
    key TEXT NOT NULL,
    size INTEGER NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (app, key)
  ) STRICT;

  CREATE TABLE app_versions (
    app TEXT NOT NULL REFERENCES apps ON DELETE CASCADE,
    number INTEGER NOT NULL,
    at INTEGER NOT NULL,
    cause TEXT NOT NULL,
    data_size INTEGER,
    PRIMARY KEY (app, number)
  ) STRICT;

  CREATE TABLE app_requirements (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    app TEXT NOT NULL REFERENCES apps ON DELETE CASCADE,
    section TEXT NOT NULL,
    text TEXT NOT NULL,
    at INTEGER NOT NULL,
    UNIQUE (app, text)
  ) STRICT;

  CREATE TABLE app_surfaces (
    app TEXT NOT NULL REFERENCES apps ON DELETE CASCADE,
    kind TEXT NOT NULL,
    name TEXT NOT NULL,
    state TEXT NOT NULL,
    PRIMARY KEY (app, kind, name)
  ) STRICT;

  CREATE TABLE app_refusals (
    key TEXT PRIMARY KEY,
    app TEXT NOT NULL REFERENCES apps ON DELETE CASCADE,
    scope TEXT NOT NULL
  ) STRICT;

  CREATE TABLE app_budgets (
    app TEXT PRIMARY KEY REFERENCES apps ON DELETE CASCADE,
    allowed INTEGER,
    day TEXT NOT NULL DEFAULT '',
    used INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  CREATE TABLE app_notes (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    app TEXT NOT NULL REFERENCES apps ON DELETE CASCADE,
    title TEXT NOT NULL,
    text TEXT NOT NULL,
    at INTEGER NOT NULL,
    reached_desktop INTEGER NOT NULL DEFAULT 0
  ) STRICT;

  CREATE TABLE schedules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    kind TEXT NOT NULL,
    app TEXT REFERENCES apps ON DELETE CASCADE,
    name TEXT NOT NULL,
    timing TEXT NOT NULL,
    data TEXT NOT NULL,
    since INTEGER NOT NULL,
    due INTEGER NOT NULL,
    last_run INTEGER,
    error TEXT
  ) STRICT;
  CREATE UNIQUE INDEX schedules_by_key ON schedules (kind, coalesce(app, ''), name);
  CREATE INDEX schedules_by_time ON schedules (kind, due);

  CREATE TABLE routines (id TEXT PRIMARY KEY, data TEXT NOT NULL) STRICT;
  CREATE TABLE routine_runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    routine TEXT NOT NULL REFERENCES routines ON DELETE CASCADE,
    due INTEGER,
    at INTEGER NOT NULL,
    outcome TEXT NOT NULL,
    chat TEXT UNIQUE REFERENCES chats ON DELETE SET NULL,
    tokens INTEGER NOT NULL DEFAULT 0,
    problem TEXT,
    unseen INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX routine_runs_by_routine ON routine_runs (routine);
  `,
];
