// Lays out a run sheet from data.json, in black and white. Every string there is printed as it stands.
#let data = json("data.json")
#let (muted, faint) = (luma(70), luma(232))
#let (thin, thick) = (0.4pt + luma(110), 0.9pt + black)
#let MOST-BOXES = 20
// A lone foe's card takes the whole width.
#let alone = data.cards.len() == 1

#set document(title: data.title, author: data.maker, date: none)
#set page(paper: data.paper, margin: (x: 12mm, top: 11mm, bottom: 14mm), footer: context {
  set text(size: 6.5pt, fill: muted)
  let letters = data.title.clusters()
  letters.slice(0, calc.min(letters.len(), 70)).join() + " · run sheet · " + data.maker
  h(1fr)
  counter(page).display("1 / 1", both: true)
})
#set text(font: "DejaVu Sans", size: data.size * 1pt, hyphenate: false, ligatures: false)
#set par(leading: 0.42em, spacing: 0.55em)
#set block(spacing: 0.55em)
// A very long word may break anywhere.
#show regex("\S{22,}"): word => word.text.clusters().join(box())
#show heading: it => block(above: 1.1em, below: 0.5em, sticky: true, text(size: data.size * 1.2pt, it.body))

#let small(body) = text(size: 0.86em, fill: muted, body)
#let tick(label: none, ticked: false, size: 1.25em) = box(
  width: size, height: size, stroke: 0.5pt, baseline: 22%,
  place(center + horizon, if ticked { "✕" } else if label != none { text(size: 0.7em, fill: muted, label) }),
)
#let ticks(count) = if count > MOST-BOXES [#box(width: 3em, stroke: (bottom: thin)) of #count] else {
  range(count).map(_ => tick()).join(h(0.2em))
}
#let rows(columns, cells, ..more) = table(
  columns: columns, inset: (x: 0.4em, y: 0.38em), stroke: (_, y) => (bottom: thin, top: thin), ..more, ..cells.flatten(),
)

#let wounds(card, label) = {
  if label != "" { box(width: 1.5em, strong(label)) }
  range(if alone { 30 } else { 12 }).map(at => tick(label: str(at + 1), ticked: at < card.bruises)).join()
  h(0.5em)
  for (name, ticked) in (("dazed", false), ("stag.", card.staggered), ("out", false)) {
    box[#tick(ticked: ticked)#h(0.15em)#text(size: 0.78em, name)]
    h(0.35em)
  }
}

#let draw-card(card) = block(
  width: 100%, stroke: thick, inset: 0.5em, breakable: card.attacks.len() > 12 or card.copies.len() > 12, {
    block(width: 100%, fill: faint, outset: (x: 0.44em, top: 0.44em, bottom: 0.35em), below: 0.8em, grid(
      columns: (1fr, auto), gutter: 0.5em, align: horizon, text(size: 1.15em, strong(card.name)), card.level,
    ))
    grid(
      columns: card.defenses.map(_ => 1fr), align: center, row-gutter: 0.35em,
      ..card.defenses.map(((name, ..)) => small(name)),
      ..card.defenses.map(((_, total, dc)) => {
        text(size: if total.len() > 4 { 1em } else { 1.2em }, strong(total))
        if dc != "" { linebreak() + dc }
      }),
    )
    for (name, aim, resisted, rest) in card.attacks {
      block(width: 100%, stroke: (top: thin), inset: (top: 0.45em), {
        [#strong(name) #h(0.3em) #box(aim) #h(1fr) #strong(resisted.split(", ").map(box).join(", "))]
        linebreak()
        small(rest)
      })
    }
    block(width: 100%, stroke: (top: thin), inset: (top: 0.45em), {
      for (label, words) in card.lines { par(hanging-indent: 0.8em, spacing: 0.5em)[#strong(label + ":") #words] }
    })
    if card.minion {
      par(leading: 0.3em, small("Out ") + card.copies.map(label => tick(label: label, size: 1.6em)).join([ ]))
    } else {
      block(below: 0.3em, small("Bruises"))
      for label in card.copies { block(spacing: 0.3em, wounds(card, label)) }
    }
    if card.points > 0 { block[#small("Hero points") #ticks(card.points)] }
    block(above: 0.9em)[#small("Conditions") #box(width: 1fr, stroke: (bottom: thin))]
  },
)

#let draw-way(way) = block(breakable: false, above: 0.7em, {
  let heads = if way.rows == () { ([], []) } else { (small("heroes win"), small("change")) }
  rows(
    (1fr, 6em, 5.5em),
    (
      [#strong(way.title + if way.sign == "" { "" } else { ": " + way.sign }) \ #small(way.note)], heads,
      way.rows.map(((move, win, change)) => (move, strong(win), small(change))),
    ),
    align: (x, _) => horizon + if x == 0 { left } else { right },
    fill: (_, y) => if y == 0 { faint },
  )
})

#block(width: 100%, stroke: (bottom: 1.4pt), inset: (bottom: 0.7em), below: 0.9em, grid(
  columns: (1fr, ..data.odds.map(_ => auto)), column-gutter: 1.6em, align: bottom,
  text(size: if data.title.len() > 60 { 1.2em } else { 1.9em }, strong(data.title)),
  ..data.odds.map(((figure, label)) => [#text(size: 1.5em, strong(figure)) \ #small(label)]),
))
#strong("Round") #range(data.rounds).map(at => tick(label: str(at + 1), size: 1.7em)).join()
#if data.rerolls > 0 [#h(1fr) #box[#strong("Your rerolls") #small("(each pays a hero point)") #ticks(data.rerolls)]]

#rows(
  (4em, auto, 1.3fr, ..data.defenses.map(_ => auto), auto, 1fr),
  (
    table.header(..("Rolled", "Init.", "Initiative order", ..data.defenses, "Hero points", "Bruises, conditions").map(small)),
    data.order.map(row => {
      let cells = ([], row.initiative, if row.foe { strong(row.name) } else { row.name }, ..row.defenses)
      (..cells, ticks(row.points), []).map(cell => table.cell(fill: if row.foe { faint }, cell))
    }),
  ),
  align: (x, _) => horizon + if x in (0, 2) or x > 7 { left } else { center },
  table.vline(x: 1, stroke: thin), table.vline(x: 9, stroke: thin),
)
#small(data.reminder)

#if data.comings + data.endings + data.tasks + data.bystanders + data.setting != () {
  heading("The scene")
  let cells = (data.comings + data.endings).map(((name, when, usually)) => (strong(name), when, small(usually)))
  cells += data.tasks.map(task => (
    strong(task.name), [#strong(task.check), #task.rest. #box[#small("Degrees") #ticks(task.successes)]], small(task.usually),
  ))
  cells += data.bystanders.map(group => (
    strong(group.name), table.cell(colspan: 2)[#group.text. #box[#small("Out") #ticks(group.count)]],
  ))
  cells += data.setting.map(((label, words)) => (strong(label), table.cell(colspan: 2, words)))
  rows((19%, 1fr, auto), cells, align: (x, _) => horizon + if x == 2 { right } else { left })
}

#heading("The foes")
#for pair in data.cards.chunks(2) { block(below: 0.8em, grid(columns: if alone { 1fr } else { (1fr, 1fr) }, gutter: 0.8em, ..pair.map(draw-card))) }

// The dial stays whole, and with the words that say what it measures.
#block(breakable: false, {
  heading("The dial")
  for way in data.dial { draw-way(way) }
  small(data.small.first())
}, above: 1.1em)
#par(small(data.small.slice(1).join(" ")))
