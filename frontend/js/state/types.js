/**
 * The scene is everything that the page shows, as plain data that is never changed in place.
 * Undo, autosave, links, files and lessons all hold scenes.
 *
 * @typedef {"classification" | "regression" | "clustering" | "anomaly"} Task
 * @typedef {[number, number]} Pair
 * @typedef {{x: Pair, y: Pair}} View
 * @typedef {{name: string, ticks: string[] | null, time?: boolean}} Axis on a time axis, places are days since 1970
 *
 * @typedef {object} Point
 * @property {number} id rises along the list of points, and survives a move
 * @property {number} x
 * @property {number} y
 * @property {number} label a place in the scene's classes, which is also its colour and shape
 * @property {boolean} test
 *
 * @typedef {number | string | null} Cell
 *
 * @typedef {object} Column
 * @property {string} name
 * @property {"number" | "text" | "time"} kind
 * @property {Cell[]} values
 * @property {string[]} [order] of its words along an axis
 * @property {boolean} [id] whether it only tells the rows apart
 * @property {boolean} [log] whether the models get its logarithm
 * @property {number | string} [code] a value that stands for "missing"
 *
 * @typedef {object} Components The first two principal components, which are columns of the table.
 * @property {number[]} of the columns that they are fitted on
 * @property {number} at the first one's column; the second follows it
 * @property {number[]} shares of the variance
 * @property {number[]} byHand the numbers of the rows that were drawn or moved on them
 *
 * @typedef {object} Table
 * @property {Column[]} columns
 * @property {number[]} numbers what each row is called; they rise, and have gaps where rows have gone
 * @property {boolean[]} test each row's side, whatever the axes
 * @property {number} x a place in `columns`
 * @property {number} y
 * @property {number | null} label
 * @property {Components | null} components
 *
 * @typedef {Table & {shown: {points: Point[], classes: string[], rows: number[]}}} ShownTable
 *   A table, with the points that it put on the wall and the row of each.
 *
 * @typedef {object} Panel
 * @property {number} id
 * @property {Task} wall the wall that it hangs on; a clusterer may also hang among the classifiers
 * @property {string} model
 * @property {Task} task
 * @property {Record<string, any>} params only the settings that someone has changed
 * @property {number} seed
 *
 * @typedef {{id: string, size: number, noise: number, seed: number, test_share: number}} Recipe
 *
 * @typedef {object} Source Where the points came from. A new one means other data, not an edit.
 * @property {string} title
 * @property {boolean} equal whether both axes are drawn to one scale
 * @property {Record<string, any>} suits starting values that suit this data, by parameter name
 * @property {Recipe} [recipe] of a generated set
 * @property {string} [credit]
 * @property {boolean} [offered] whether it is a wall's own set, which nobody chose
 *
 * @typedef {object} Look What an opened panel explains.
 * @property {string} topic
 * @property {"train" | "test" | null} [part]
 * @property {string | null} [positive]
 * @property {number | null} [threshold]
 * @property {number | null} [member]
 * @property {number | null} [node]
 * @property {number | null} [root]
 * @property {[string, number] | null} [cut]
 * @property {Pair | null} [place]
 * @property {string | null} [choice]
 *
 * @typedef {object} Scene
 * @property {Point[]} points
 * @property {string[]} classes
 * @property {{x: Axis, y: Axis}} axes
 * @property {ShownTable | null} table null if the points say it all. It may lag behind them, so read it with `tableOf`
 * @property {Source} source
 * @property {Panel[]} panels those of every wall
 * @property {Task} wall
 * @property {View} view what every plot shows at least
 * @property {number | null} chosen the panel that the settings and the timeline belong to
 * @property {Look | null} look set while the chosen panel is open
 * @property {number | null} step null shows the finished models
 * @property {boolean} together whether the step applies to every panel
 * @property {boolean} mistakes whether to mark mistakes and residuals
 * @property {Pair | null} probe
 * @property {Record<number, (Pair | null)[]>} anchors by panel, where each cluster colour last was
 */

/**
 * What belongs to this moment at this screen, and is never stored.
 *
 * @typedef {object} Session
 * @property {string} tool
 * @property {number} label the class being drawn
 * @property {boolean} testPen
 * @property {boolean} gesturing a hand is on a point, a slider or the view
 * @property {boolean} lagging whether the wall has fallen behind the hand in this gesture
 * @property {boolean} playing
 * @property {number} speed
 * @property {boolean} presenting
 * @property {boolean} adjusting the settings are on show while presenting
 * @property {boolean} tabulating the table is on show
 * @property {"ready" | "warming" | "lost"} connection
 * @property {import("../lib/theme.js").Theme} theme
 * @property {{points?: Point[], box?: View} | null} lit what an explanation or the table points at
 * @property {{place: Pair, point: Point | null, at: Pair} | null} hover where the pointer is in a plot, and `at` in the window
 */

/**
 * What the server says.
 *
 * @typedef {{kind: string} & Record<string, any>} Mark
 * @typedef {{kind: string} & Record<string, any>} Block
 * @typedef {{step?: number, play?: boolean, params?: Record<string, any>, look?: Partial<Look>}} Action
 * @typedef {{title: string, caption: string} & Record<string, any>} Step
 *
 * @typedef {object} Reply
 * @property {Task} task
 * @property {number} [threshold] set where it is moved; the picture, predictions and metrics are then those at it
 * @property {string[]} classes
 * @property {string[]} labels
 * @property {(string | number | null)[]} predictions
 * @property {{view: View, marks: Mark[], motion: Mark[][]}} boundary
 * @property {Step[]} steps
 * @property {number | null} step
 * @property {Record<string, any>} summary
 * @property {string} size
 * @property {{field: string, label: string, value: number | null} | null} headline the model's own figure
 * @property {string | null} subject what the picture shows, if not the whole model
 * @property {Record<"train" | "test", Record<string, any> | null>} metrics
 * @property {{converged: boolean, reason: string}} stop
 * @property {Block[]} [explanation]
 * @property {{answer: string | number | null, text: string | null, lines: string[], marks: Mark[]}} [probe]
 * @property {number[]} [colors]
 * @property {(Pair | null)[]} [anchors]
 *
 * @typedef {object} Fit A reply, with what it answered; the scene may have moved on since.
 * @property {Reply} reply
 * @property {Scene} scene
 * @property {number | null} step the step that was asked for
 */

export {};
