import { callSiteTool, siteTools } from "../act/site-tools";
import { databaseNames, restoreDatabase, saveDatabase } from "../inspect/databases";
import { searchOf } from "../inspect/search";
import { useStorage } from "../inspect/storage";
import type { SiteMethods } from "../protocol";
import type { Services } from "./services";

export function siteMethods({ live, settler }: Services): SiteMethods {
  return {
    storage: useStorage,
    databaseNames,
    saveDatabase,
    restoreDatabase,
    search: () => searchOf(live.model),
    siteTools,
    callSiteTool: (call) => {
      settler.begin();
      return callSiteTool(call);
    },
  };
}
