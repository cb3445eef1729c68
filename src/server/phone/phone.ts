import { rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Clock } from '../../agent/scheduler/clock.ts';
import { portOf } from '../../computer/http/url-parts.ts';
import type { PairingOffer, PhoneSettings, PhoneState } from '../../protocol/phone.ts';
import { Problem } from '../../protocol/problem.ts';
import type { Store } from '../../store/store.ts';
import { Codes } from './codes.ts';
import { Devices } from './devices.ts';
import type { Listeners } from './listeners.ts';
import { Records } from './records.ts';

const networkCheckedEveryMs = 15_000;

/** Use from other devices. What listens is loaded only once the user has switched it on. */
export class Phone {
  readonly records: Records;
  readonly devices: Devices;
  /** A new code replaces the one before. */
  readonly pairings: Codes<true>;
  readonly certificatesPath: string;
  private open: (() => Promise<Listeners>) | undefined;
  private listeners: Listeners | undefined;
  private updating = Promise.resolve();
  private stopChecking = (): void => {};

  constructor(
    private readonly store: Store,
    readonly clock: Clock,
  ) {
    this.records = new Records(store.home);
    this.devices = new Devices(this.records, clock, () => this.announce());
    this.pairings = new Codes(clock, 1);
    this.certificatesPath = join(store.home, 'phone-certificates.json');
  }

  /** Only the server listens. */
  start(open: () => Promise<Listeners>): void {
    this.open = open;
    void this.update();
  }

  stop(): Promise<void> {
    this.open = undefined;
    return this.update();
  }

  async state(): Promise<PhoneState> {
    await this.updating;
    const { devices: _, ...settings } = this.records.all;
    const { addresses = [], certificate = null, problem = null } = this.listeners?.status() ?? {};
    return { ...settings, addresses, certificate, problem, devices: this.devices.list() };
  }

  async change(settings: Partial<PhoneSettings>): Promise<void> {
    this.records.change(settings);
    this.pairings.clear();
    await this.update();
    this.announce();
  }

  /** The lasting name changes with it. */
  async replaceCertificate(): Promise<void> {
    await this.updating;
    rmSync(this.certificatesPath, { force: true });
    await this.change({});
  }

  async offerPairing(): Promise<PairingOffer> {
    await this.update();
    const { addresses, certificate, origin } = await this.state();
    if (!addresses.length) throw new Problem('phone-off');
    this.devices.expectRoom();
    const { code, expiresAt } = this.pairings.issue(true);
    const pin = `&ca=${certificate?.fingerprint.replaceAll(':', '').toLowerCase()}`;
    // Not every phone or network resolves the lasting name. The pairing page moves to it where it works.
    const isName = (address: string): number => Number(address !== origin && address.includes('.local'));
    const likeliest = addresses.toSorted((a, b) => Number(b === origin) - Number(a === origin) || isName(a) - isName(b));
    return { links: likeliest.map((address) => `${address}/pair#code=${code}${address === origin ? '' : pin}`), expiresAt };
  }

  /** Whether an address leads to what devices are served, given whether its host is this computer. */
  isOwn(url: URL, isHere: boolean): boolean {
    const { isOn, port, origin, proxyPort } = this.records.all;
    if (isHere && ((isOn && portOf(url) === port) || (origin && portOf(url) === proxyPort))) return true;
    const declared = URL.parse(origin ?? '');
    return declared?.hostname === url.hostname.replace(/\.$/, '') && portOf(declared) === portOf(url);
  }

  private announce(): void {
    this.store.notices.publish({ type: 'phone' });
  }

  /** Brings what listens into line with the settings and the network, one change at a time. */
  private update(): Promise<void> {
    this.updating = this.updating
      .then(async () => {
        this.stopChecking();
        const { isOn, origin } = this.records.all;
        if (!this.open || !(isOn || origin)) {
          await this.listeners?.close();
          this.listeners = undefined;
          return;
        }
        this.listeners ??= await this.open();
        this.stopChecking = this.clock.after(networkCheckedEveryMs, () => this.update());
        const before = this.listeners.status();
        await this.listeners.update();
        if (!Bun.deepEquals(before, this.listeners.status())) this.announce();
      })
      .catch(console.error);
    return this.updating;
  }
}
