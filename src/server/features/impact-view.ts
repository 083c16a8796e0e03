import { uniqueBy } from '../../model/collections';
import { EFFECTS, type ChangeReport, type ConsumerReport, type ImpactReport } from '../../model/impact-report';
import { placeLabel } from '../../model/location';
import { excerptOf, mapExcerpt } from '../../protocol/excerpt';
import type { ChangeView, ConsumerView, ImpactView } from '../../protocol/impact-view';

const SECTION_LENGTH = 100;
/** For a list inside one entry. */
const INNER_LENGTH = 10;

/** Every list may be `scale` times its usual length. */
export function impactView({ changes, consumers, literals, gaps, basis }: ImpactReport, scale = 1): ImpactView {
  const [limit, innerLimit] = [SECTION_LENGTH * scale, INNER_LENGTH * scale];
  const effects = EFFECTS.map((effect) => {
    const alike = consumers.filter((consumer) => consumer.effect === effect);
    return { effect, consumers: mapExcerpt(excerptOf(alike, limit), (one) => consumerView(one, innerLimit)) };
  });
  return {
    changes: mapExcerpt(excerptOf(changes, limit), (change) => changeView(change, innerLimit)),
    effects: effects.filter(({ consumers }) => consumers.total > 0),
    literals: excerptOf(literals, limit),
    gaps: excerptOf(gaps, limit),
    basis,
  };
}

function changeView({ kind, description, location, feeds }: ChangeReport, limit: number): ChangeView {
  return { kind, description, location, feeds: excerptOf(feeds, limit) };
}

function consumerView({ name, layer, reason, acknowledged, places }: ConsumerReport, limit: number): ConsumerView {
  return { name, layer, reason, acknowledged, places: excerptOf(uniqueBy(places, placeLabel), limit) };
}
