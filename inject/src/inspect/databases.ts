// IndexedDB, in the shape that it has in a storage-state file.

import { Refused } from "../act/refusal";
import type { DatabaseRequest, SavedDatabase } from "../protocol";
import { fitsJson, fromTags, Unwritable, withTags } from "./stored-values";

interface Keyed {
  name: string;
  keyPath?: string;
  keyPathArray?: string[];
}

type StoredRecord = Partial<Record<"key" | "keyEncoded" | "value" | "valueEncoded", unknown>>;

interface Store extends Keyed {
  autoIncrement: boolean;
  records?: StoredRecord[];
  indexes?: (Keyed & IDBIndexParameters)[];
}

interface Database {
  name: string;
  version: number;
  stores: Store[];
}

function outcome<T>(request: IDBRequest<T>): Promise<T> {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
    request.addEventListener("blocked", () => reject(new Error("An open page is using it. Close that page first")));
  });
}

export async function databaseNames(): Promise<string[]> {
  return (await indexedDB.databases()).map(({ name }) => name ?? "").sort();
}

export async function saveDatabase({ name, room }: DatabaseRequest): Promise<SavedDatabase> {
  const database = await outcome(indexedDB.open(name));
  const saving = new Saving(room);
  const stores: Store[] = [];
  try {
    for (const storeName of database.objectStoreNames) {
      stores.push(await saving.store(database.transaction(storeName).objectStore(storeName)));
    }
  } finally {
    database.close();
  }
  const json = saving.room < 0 ? "" : JSON.stringify({ name, version: database.version, stores });
  return { json, unwritable: saving.unwritable };
}

class Saving {
  unwritable = 0;

  constructor(public room: number) {}

  async store(store: IDBObjectStore): Promise<Store> {
    const indexes = [...store.indexNames].map((name) => {
      const index = store.index(name);
      return { ...keyedAs(index), unique: index.unique, multiEntry: index.multiEntry };
    });
    const records: StoredRecord[] = [];
    const request = store.openCursor();
    for (let cursor = await outcome(request); cursor && this.room >= 0; cursor = await outcome(request)) {
      records.push(...this.record(cursor, store.keyPath === null));
      cursor.continue();
    }
    return { ...keyedAs(store), autoIncrement: store.autoIncrement, records, indexes };
  }

  private record({ key, value }: IDBCursorWithValue, withKey: boolean): StoredRecord[] {
    const field = (name: string, held: unknown): StoredRecord =>
      fitsJson(held) ? { [name]: held } : { [`${name}Encoded`]: withTags(held) };
    try {
      const record = { ...(withKey ? field("key", key) : {}), ...field("value", value) };
      this.room -= JSON.stringify(record).length;
      return [record];
    } catch (error) {
      if (!(error instanceof Unwritable)) throw error;
      this.unwritable++;
      return [];
    }
  }
}

function keyedAs({ name, keyPath }: IDBObjectStore | IDBIndex): Keyed {
  return Array.isArray(keyPath) ? { name, keyPathArray: keyPath } : { name, keyPath: keyPath ?? undefined };
}

/** Adds to a database that is there already, since an open page would not let it be replaced. */
export async function restoreDatabase(json: string): Promise<void> {
  const saved = JSON.parse(json) as Database;
  try {
    const database = await openWithStores(saved);
    await fill(database, saved.stores).finally(() => database.close());
  } catch (error) {
    const cause = (error as Error).message.replace(/\.$/, "");
    throw new Refused("invalid_argument", `The database ${saved.name} of ${origin} was not restored. ${cause}.`);
  }
}

async function openWithStores({ name, version, stores }: Database): Promise<IDBDatabase> {
  const present = (await indexedDB.databases()).find((other) => other.name === name)?.version ?? 0;
  const request = indexedDB.open(name, Math.max(version, present));
  request.onupgradeneeded = () => {
    for (const { name, keyPath, keyPathArray, autoIncrement, indexes } of stores) {
      const store = request.result.objectStoreNames.contains(name)
        ? request.transaction?.objectStore(name)
        : request.result.createObjectStore(name, { keyPath: keyPathArray ?? keyPath, autoIncrement });
      for (const index of indexes ?? []) {
        if (store?.indexNames.contains(index.name)) continue;
        store?.createIndex(index.name, index.keyPathArray ?? index.keyPath ?? "", index);
      }
    }
  };
  return outcome(request);
}

async function fill(database: IDBDatabase, stores: Store[]): Promise<void> {
  if (stores.length === 0) return;
  const names = stores.map((store) => store.name);
  const transaction = database.transaction(names, "readwrite");
  try {
    for (const { name, records } of stores) {
      for (const record of records ?? []) {
        const key = (record.key ?? fromTags(record.keyEncoded)) as IDBValidKey | undefined;
        transaction.objectStore(name).put("value" in record ? record.value : fromTags(record.valueEncoded), key);
      }
    }
  } catch (error) {
    transaction.abort();
    throw error;
  }
  await new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  });
}
