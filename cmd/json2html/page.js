// Sorting, filtering, and reading the points of a chart. The page is whole without them.
'use strict';

const collator = new Intl.Collator('en', { numeric: true });

// Numbers come before text, and an empty cell is null.
function sortKey(cell) {
	return 'value' in cell.dataset ? Number(cell.dataset.value) : cell.textContent || null;
}

function compareKeys(a, b) {
	if (typeof a !== typeof b)
		return typeof a === 'number' ? -1 : 1;
	return typeof a === 'number' ? a - b : collator.compare(a, b);
}

function sortBy(heading) {
	const body = heading.closest('table').tBodies[0];
	const downward = heading.getAttribute('aria-sort') === 'ascending';
	for (const other of heading.parentNode.children)
		other.removeAttribute('aria-sort');
	heading.setAttribute('aria-sort', downward ? 'descending' : 'ascending');
	const keyed = Array.from(body.rows, row => ({ row, key: sortKey(row.cells[heading.cellIndex]) }));
	const filled = keyed.filter(entry => entry.key !== null);
	filled.sort((a, b) => downward ? compareKeys(b.key, a.key) : compareKeys(a.key, b.key));
	body.replaceChildren(...filled.concat(keyed.filter(entry => entry.key === null)).map(entry => entry.row));
}

function makeSortable(heading) {
	const button = document.createElement('button');
	button.append(...heading.childNodes);
	button.addEventListener('click', () => sortBy(heading));
	heading.append(button);
}

function element(tag, properties) {
	return Object.assign(document.createElement(tag), properties);
}

// Its own words, its commits in full, and the heading that it stands under.
function searchText(item) {
	const parts = item.cells ?? item.querySelectorAll('h4, p, li');
	const commits = Array.from(item.querySelectorAll('code'), code => code.title);
	const heading = item.closest('details')?.querySelector('h3')?.textContent;
	return [...Array.from(parts, part => part.textContent), ...commits, heading].join(' ').toLowerCase();
}

// One box filters every table and card: an item stays if it has all the words. They are kept in the
// address, as ?filter=WORDS, which leaves the fragment free to name a row or a card.
function addFilter() {
	const items = Array.from(document.querySelectorAll('tbody tr, .card'));
	const counted = items.filter(item => !item.closest('.raw'));
	if (counted.length < 2)
		return;
	const texts = new Map(items.map(item => [item, searchText(item)]));
	const folds = Array.from(document.querySelectorAll('details:not(.raw) > summary .count'), count =>
		({ count, total: count.textContent, fold: count.closest('details') }));
	const box = element('input', { type: 'search', placeholder: 'Filter rows', ariaLabel: 'Filter rows', autocomplete: 'off' });
	const bar = element('div', { id: 'filter' }), tally = element('output');
	bar.append(box, tally);
	document.querySelector('main').prepend(bar);
	let wasOpen = null; // the folds as the reader had them, while there is a filter

	function apply(linked) {
		const words = box.value.toLowerCase().split(/\s+/).filter(Boolean), filters = words.length > 0;
		for (const item of items)
			item.hidden = item !== linked && !words.every(word => texts.get(item).includes(word));
		if (filters)
			wasOpen ??= folds.map(({ fold }) => fold.open);
		for (const [place, { count, total, fold }] of folds.entries()) {
			const shown = fold.querySelectorAll('tbody tr:not([hidden]), .card:not([hidden])').length;
			count.textContent = filters ? `${shown} of ${total}` : total;
			fold.hidden = filters && !shown;
			fold.open = filters || (wasOpen?.[place] ?? fold.open);
		}
		if (!filters)
			wasOpen = null;
		for (const figure of document.querySelectorAll('figure'))
			figure.hidden = filters && figure !== linked;
		tally.textContent = filters ? `${counted.filter(item => !item.hidden).length} of ${counted.length}` : '';
	}

	// What a link names is shown even if the filter would hide it.
	function readAddress() {
		const linked = document.getElementById(location.hash.slice(1));
		box.value = new URLSearchParams(location.search).get('filter') ?? '';
		apply(linked);
		if (box.value)
			linked?.scrollIntoView();
	}

	box.addEventListener('input', () => {
		const address = new URL(location);
		address.hash = '';
		address.searchParams.set('filter', box.value);
		if (!box.value)
			address.searchParams.delete('filter');
		apply(null);
		history.replaceState(null, '', address);
	});
	addEventListener('popstate', readAddress);
	readAddress();
}

// dashboard.c says how points are written. They are placed by their time, or else by their order.
function pointsOf(plot) {
	const revisions = Array.from(plot.closest('section').querySelector('.revisions').children);
	const [from, to, low, high] = plot.dataset.axis.split(' ').map(Number);
	let number = -1, unit = '', measured;
	return plot.dataset.points.split(';').map((text, index) => {
		const [, jump, value, newUnit] = text.match(/^(?:(\d+):)?([^|]*)(?:\|(.*))?$/);
		number = Number(jump ?? number + 1);
		unit = newUnit ?? unit;
		const revision = revisions[number], previous = measured;
		const place = 'dated' in plot.dataset ? Number(revision.dataset.seconds) : index;
		measured = value ? revision : measured;
		return { x: from + (place - low) / (high - low) * (to - from), value: value && value + unit, revision, previous };
	});
}

function revisionNodes({ revision, previous }) {
	const { commit, date } = revision.dataset, pattern = revision.parentNode.dataset.url;
	if (!commit)
		return [revision.textContent];
	const href = pattern.replaceAll('{commit}', encodeURIComponent(commit))
		.replaceAll('{previous}', encodeURIComponent(previous?.dataset.commit || `${commit}~1`));
	return [element(pattern ? 'a' : 'span', { href, textContent: revision.textContent }), ' ', date];
}

// The readout stays until the pointer and the focus have left the card, so that its link can be reached.
function makeReadable(plot) {
	const card = plot.closest('.card'), picture = plot.querySelector('svg'), readout = card.querySelector('.readout');
	const resting = Array.from(readout.childNodes), cursor = document.createElementNS(picture.namespaceURI, 'path');
	const steps = new Map(Array.from(card.querySelectorAll('[data-point]'), step => [Number(step.dataset.point), step]));
	let points, current = null;

	function show(index) {
		current = Math.max(0, Math.min(index, points.length - 1));
		const point = points[current], change = steps.get(current)?.firstChild.textContent;
		readout.replaceChildren(element('b', { textContent: point.value || 'no value' }), ' ',
			...revisionNodes(point), change ? `, step ${change}` : '');
		cursor.setAttribute('class', 'line good');
		cursor.setAttribute('d', `M${point.x} 0V${picture.viewBox.baseVal.height}`);
		picture.append(cursor);
	}

	function follow(event) {
		points ??= pointsOf(plot);
		const frame = picture.getBoundingClientRect();
		const x = (event.clientX - frame.left) / frame.width * picture.viewBox.baseVal.width;
		show(points.reduce((best, next, index) => Math.abs(next.x - x) < Math.abs(points[best].x - x) ? index : best, 0));
	}

	function press(event) {
		points ??= pointsOf(plot);
		const at = current ?? points.length, newestFirst = Array.from(steps.keys());
		const index = (event.shiftKey
			? { ArrowLeft: newestFirst.find(step => step < at) ?? at, ArrowRight: newestFirst.findLast(step => step > at) ?? at }
			: { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: points.length })[event.key];
		if (index === undefined || event.altKey || event.ctrlKey || event.metaKey)
			return;
		event.preventDefault();
		card.focus();
		readout.ariaLive = 'polite';
		show(index);
	}

	function rest() {
		current = readout.ariaLive = null;
		readout.replaceChildren(...resting);
		cursor.remove();
	}

	card.tabIndex = 0;
	card.addEventListener('keydown', press);
	picture.addEventListener('pointermove', follow);
	picture.addEventListener('pointerdown', follow);
	card.addEventListener('mouseleave', () => card.matches(':focus-within') || rest());
	card.addEventListener('focusout', event => card.contains(event.relatedTarget) || rest());
}

document.querySelectorAll('th').forEach(makeSortable);
document.querySelectorAll('[data-points]').forEach(makeReadable);
for (const cards of document.querySelectorAll('.cards'))
	cards.before(element('p', { className: 'soft keys',
		textContent: 'On a card, ← and → go from point to point, with Shift from step to step, and Home and End to either end.' }));
addFilter();
