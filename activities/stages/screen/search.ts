import { repositoryQuota } from '../../../core/domain/collections/collection.ts';
import { minStarsFor } from '../../../core/domain/files/supported-languages.ts';
import { startSearch } from '../../../core/domain/repositories/search-slices.ts';
import { getCollection } from '../../../prisma/store/collections.ts';
import { countFound, nextSearch, saveSearchPage } from '../../../prisma/store/searches.ts';
import type { Services } from '../../services.ts';

/** Stores one page of search results. Returns false once every language's search has ended. */
export async function searchPage({ db, github }: Services, collectionId: string): Promise<boolean> {
  const search = await nextSearch(db, collectionId);
  if (!search) return false;
  const { settings } = await getCollection(db, collectionId);
  const room = repositoryQuota(search.language, settings) - (await countFound(db, search));
  const cursor = search.cursor ?? startSearch(minStarsFor(search.language, settings.config.screen));
  const page = room > 0 ? await github.searchRepositories(search.language, cursor) : { repositories: [], next: null };
  await saveSearchPage(db, search, page, room);
  return true;
}
