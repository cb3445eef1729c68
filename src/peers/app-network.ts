import type { Channel } from '../apps/modules/method.ts';
import type { NetworkService, Outside } from '../apps/outside.ts';
import type { App } from '../protocol/apps.ts';
import type { Notice } from '../protocol/notices.ts';
import { Problem } from '../protocol/problem.ts';
import { randomId } from '../store/ids.ts';
import type { Notices } from '../store/notices.ts';
import { AppPage } from './app-page.ts';
import type { Call, Nearby } from './nearby.ts';

const mostPagesOfOneApp = 16;
const changesOfRights: Notice['type'][] = ['settings', 'app', 'app-deleted', 'app-requests', 'data-changed'];

/** The bridge's `network`. A session joins two pages of the same app, so that no app can pose as another. */
export class AppNetwork implements NetworkService {
  private readonly pages = new Map<string, AppPage>();

  constructor(
    private readonly nearby: Nearby,
    notices: Notices,
    private readonly rights: Pick<Outside, 'permit' | 'isGranted'>,
  ) {
    nearby.answerers.session = (call, { app, key }) => this.answer(call, app, key);
    notices.subscribe(({ type }) => {
      if (type === 'nearby') for (const page of this.pages.values()) page.lookAround();
      if (changesOfRights.includes(type)) for (const page of this.pages.values()) if (!this.isGranted(page.app)) page.leave();
    });
  }

  async open(channel: Channel): Promise<string> {
    await this.rights.permit('network', channel);
    const { app } = channel;
    for (const old of this.pagesOf(app.id).slice(0, 1 - mostPagesOfOneApp)) old.leave();
    const id = randomId(16);
    const hasRoom = (): boolean => this.pagesOf(app.id).some(({ isHosting }) => isHosting);
    this.pages.set(id, new AppPage(app, this.nearby, { hasRoom, onLeft: () => this.pages.delete(id) }));
    return id;
  }

  page(id: string, { app }: Channel): AppPage {
    const page = this.pages.get(id);
    if (page?.app.id !== app.id) throw new Problem('session-closed');
    return page;
  }

  close(): void {
    for (const page of this.pages.values()) page.leave();
  }

  private answer(call: Call, app: string, key: string | null): void {
    const page = this.pagesOf(app).findLast((page) => (key === null ? page.isHosting : page.key === key));
    if (!page) call.link.refuse('app-not-listening');
    else if (page.isFull) call.link.refuse('device-busy');
    else page.accept(call, key === null);
  }

  private pagesOf(app: string): AppPage[] {
    return [...this.pages.values()].filter((page) => page.app.id === app);
  }

  private isGranted(app: App): boolean {
    try {
      return this.rights.isGranted('network', app);
    } catch {
      // The app is gone, disabled or switched off.
      return false;
    }
  }
}
