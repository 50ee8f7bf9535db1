openapi: 3.0.3
info:
  title: tiqtaq explorer API
  version: "1"
  description: >
    Exact values of the positions of quantum board games. Every value is from the
    first player's side. Within version 1, fields may be added but none is changed
    or removed.
paths:
  /api/v1/games:
    get:
      operationId: listGames
      summary: The games that this server knows, with their options
      responses:
        "200":
          description: The games, the default first.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Games" }
  /api/v1/position:
    get:
      operationId: getPosition
      summary: A position and all its moves, best first
      description: >
        The query is at most 49,152 bytes. The search ends when the client
        disconnects. A position that cannot be valued is still answered with 200:
        its moves have no values, and `unsolved` says why.
      parameters:
        - &game
          name: game
          in: query
          description: A name from /api/v1/games. The default is the first of them.
          schema: { type: string }
          example: tiqtaqtoe
        - &options
          name: options
          in: query
          description: >
            Each other parameter is an option of the game, named and written as on the
            command line. One that the game lacks is an error.
          style: form
          explode: true
          schema:
            type: object
            additionalProperties: { type: string }
          example: { level: "3", objective: score }
        - &moves
          name: moves
          in: query
          description: Moves from the start, between spaces or commas. At most 512, of 64 bytes each.
          schema: { type: string }
          example: 1 5 2-9 e2-7
        - name: search
          in: query
          description: With false, the answer has values only if they are known without a search.
          schema: { type: boolean, default: true }
        - &pictures { name: pictures, in: query, description: "With true, each board has its `svg`.", schema: { type: boolean, default: false } }
      responses:
        "200":
          description: The position.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Position" }
        "400": &refused
          description: An unknown game or option, an illegal move, or a limit of length passed.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Error" }
        "500": &failed
          description: A fault in the server.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Error" }
        "503": &full
          description: The server has 64 requests in hand.
          headers:
            Retry-After:
              schema: { type: integer }
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Error" }
  /api/v1/reply:
    get:
      operationId: getReply
      summary: The computer's move at a decision
      description: >
        Where exact values are out of reach, the move is a guess that takes under a second.
      parameters:
        - *game
        - *options
        - *moves
        - { name: strength, in: query, schema: { type: string, enum: [best, gentle], default: best } }
        - { name: seed, in: query, description: Repeats a choice among moves. The default is a new one., schema: { type: integer, minimum: 0 } }
      responses:
        "200":
          description: The reply.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Reply" }
        "400": *refused
        "500": *failed
        "503": *full
  /api/v1/review:
    get:
      operationId: getReview
      summary: The value and the cost of each move played
      description: >
        It searches the last moves first, for as long as one position may be searched. What is
        out of reach has no value. A game that needs `turns` and has none is given 3.
      parameters:
        - *game
        - *options
        - *moves
      responses:
        "200":
          description: The review.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Review" }
        "400": *refused
        "500": *failed
        "503": *full
  /api/v1/worlds:
    get:
      operationId: getWorlds
      summary: A page of the worlds of a quantumified position
      description: >
        Those in play come first.
      parameters:
        - *game
        - *options
        - *moves
        - *pictures
        - { name: skip, in: query, description: How many worlds come before the page., schema: { type: integer, minimum: 0, default: 0 } }
      responses:
        "200":
          description: The worlds.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Worlds" }
        "400": *refused
        "500": *failed
        "503": *full
  /api/v1/openapi.yaml:
    get:
      operationId: getDescription
      summary: This document
      responses:
        "200":
          description: The document.
          content:
            application/yaml:
              schema: { type: object }
components:
  schemas:
    Error:
      type: object
      required: [error]
      properties:
        error: { type: string, description: The cause and the fix. }
    Games:
      type: object
      required: [games, home, looks]
      properties:
        games:
          type: array
          items:
            type: object
            required: [name, title, summary, options]
            properties:
              name: { type: string }
              title: { type: string, description: Its plain name. }
              summary: { type: string }
              options:
                type: array
                items:
                  type: object
                  required: [name, usage, default]
                  properties:
                    name: { type: string }
                    usage: { type: string }
                    default: { type: string }
                    choices:
                      type: array
                      description: Absent if the option is free text.
                      items: { type: string }
                    title: { type: string, description: Its plain name. }
                    named:
                      type: array
                      description: Plain names of its choices, or of suggested values if it is free text.
                      items:
                        type: object
                        required: [value, title]
                        properties: { value: { type: string }, title: { type: string } }
                    needs:
                      type: object
                      description: It has an effect only while each of these options has one of its listed values.
                      additionalProperties: { type: array, items: { type: string } }
                    rare: { type: boolean, description: A form may fold it away while it is at its default. }
                    sets_up: { type: boolean, description: It changes the starting position. }
        home:
          type: object
          description: The position that the page opens when its URL names none.
          required: [game, options, position]
          properties:
            game: { type: string }
            options: { $ref: "#/components/schemas/Options" }
            position: { type: string }
        samples:
          type: object
          description: For each style, an SVG picture of each entry of its look's `key`.
          additionalProperties: { type: array, items: { type: string } }
        looks:
          type: object
          description: How boards are drawn, by their `style`. Any other style is letters on tiles.
          additionalProperties: { $ref: "#/components/schemas/Look" }
    Look:
      type: object
      required: [grid, marks]
      properties:
        grid: { type: string, description: "How squares are laid out: tiles, chequered or shelves." }
        marks: { type: string, description: "How marks are drawn: letters, dice, numbered, chessmen or stones." }
        idea: { type: string, description: The game in two sentences. }
        pick: { type: string, description: "What to pick for one option of a quantum move, if not just a square." }
        pieces: { type: object, description: The names of the marks by their text in lower case., additionalProperties: { type: string } }
        key:
          type: array
          description: A sample of each kind of mark.
          items:
            type: object
            required: [style, text, meaning]
            properties:
              style: { $ref: "#/components/schemas/MarkStyle" }
              text: { type: string }
              meaning: { type: string }
    Options:
      type: object
      description: Every option of the game, in its canonical spelling.
      additionalProperties: { type: string }
    Position:
      type: object
      required: [game, options, position, rules, about, played, kind, board, explain, moves]
      properties:
        game: { type: string }
        options: { $ref: "#/components/schemas/Options" }
        position: { type: string, description: The moves from the start by their canonical names. }
        rules:
          type: object
          description: As in the JSON of `tiqtaq solve`.
          additionalProperties: true
        about: { $ref: "#/components/schemas/About" }
        played:
          type: array
          description: The moves of `position`. An outcome of chance has no mover.
          items:
            type: object
            required: [move]
            properties:
              move: { type: string }
              mover: { $ref: "#/components/schemas/Player" }
              squares: { type: array, items: { type: integer, minimum: 0 } }
        kind:
          type: string
          description: Whether `mover` chooses a move, one is drawn at random, or the game is over.
          enum: [decision, chance, end]
        mover: { $ref: "#/components/schemas/Player" }
        board: { $ref: "#/components/schemas/Board" }
        explain: { $ref: "#/components/schemas/Explanation" }
        value: { $ref: "#/components/schemas/Value" }
        verdict: { type: string, description: The value in words. }
        confirmed: { type: boolean, description: Present if `tiqtaq verify` has found the same value by the reference solver. }
        ranked_by: { type: string, description: "At a decision, what a value's `brief` gives." }
        perfect: { type: boolean, description: "Present if the best reply, here and from here on, would come from the exact values of the whole game." }
        limited: { type: boolean, description: "Present at the game's limit of size, where only the moves that keep within it are listed." }
        endings:
          type: object
          description: Present when chance can end the game at once. How likely each ending is, and that play goes on.
          required: [win, draw, loss, goes_on]
          properties:
            win: { $ref: "#/components/schemas/Chance" }
            draw: { $ref: "#/components/schemas/Chance" }
            loss: { $ref: "#/components/schemas/Chance" }
            goes_on: { $ref: "#/components/schemas/Chance" }
        unsolved: { $ref: "#/components/schemas/Unsolved" }
        moves:
          type: array
          description: Every legal move, the mover's best first, or every outcome, the likeliest first.
          items: { $ref: "#/components/schemas/Move" }
    Explanation:
      type: object
      description: >
        The quantum state, and the odds of an observation now in the standard mode, with open squares
        empty. In a game without chance `squares` and `lines` are empty.
      required: [state, parts, squares, lines, note]
      properties:
        state: &state { type: string, description: The product of the parts' states. }
        latex: &latex { type: string, description: "The same for LaTeX's maths mode." }
        parts: &parts
          type: array
          description: The independent factors of the state.
          items:
            type: object
            required: [name, state]
            properties:
              name: { type: string }
              state: { type: string, example: (|X₁⟩ + |X₅⟩)/√2 }
              latex: *latex
        squares: &squares
          type: array
          description: One for each of `board.cells`.
          items: { $ref: "#/components/schemas/Odds" }
        lines: &lines
          type: array
          description: One for each line that wins.
          items: { $ref: "#/components/schemas/Odds" }
        rotated:
          type: object
          description: The same in the rotated mode, if the game has one.
          required: [state, parts, squares, lines]
          properties: { state: *state, latex: *latex, parts: *parts, squares: *squares, lines: *lines }
        note: { type: string, description: How to read the kets. }
    Odds:
      type: object
      description: The chances that a `square`, or all the `squares` of a line, show X's mark and O's. Squares count from 1.
      required: [x, o, exact, percent]
      properties:
        square: { type: integer, minimum: 1 }
        squares: { type: array, items: { type: integer, minimum: 1 } }
        x: { type: number, minimum: 0, maximum: 1 }
        o: { type: number, minimum: 0, maximum: 1 }
        empty: { type: number, minimum: 0, maximum: 1, description: Only for a square. }
        exact: { type: object, description: The same chances exactly., additionalProperties: { $ref: "#/components/schemas/Exact" } }
        percent: { type: object, description: "The same as they are shown, such as 38.67%.", additionalProperties: { type: string } }
    About:
      type: object
      required: [title, players, objective, scored, move_kinds]
      properties:
        title: { type: string }
        players:
          type: array
          minItems: 2
          maxItems: 2
          items: { type: string }
        objective: { type: string, description: What each player plays for. }
        own_reading: { type: string, description: The rules of the project's own reading on which the values rest. }
        scored: { type: boolean, description: "Whether a value is a score, and not win, draw and loss." }
        horizon: { type: integer, description: How many turns are searched. A score of 0 then means drawn or undecided. }
        move_kinds:
          type: array
          items:
            type: object
            required: [id, name, help, example]
            properties:
              id: { type: string }
              name: { type: string }
              help: { type: string }
              example: { type: string }
              click: { type: string, description: How to make such a move on the board. }
              any_square: { type: boolean, description: A click on any one of the move's squares makes it. }
              unordered: { type: boolean, description: The squares of such a move may be given in any order. }
              own_reading: { type: string }
    Player:
      type: integer
      description: An index into `about.players`.
      enum: [0, 1]
    Move:
      type: object
      required: [move, kind, squares]
      properties:
        move: { type: string, description: "The canonical name, to append to `moves`." }
        label: { type: string, description: The move in plain words. }
        kind: { type: string, description: An id from `about.move_kinds`. }
        squares:
          type: array
          description: Indices into `board.cells`.
          items: { type: integer, minimum: 0 }
        chance: { $ref: "#/components/schemas/Chance" }
        ends: { type: boolean, description: "Present if the move ends the game, or reaches its horizon." }
        ending: { type: string, description: "Who has won, in words, if the move ends a game that is not scored." }
        same_as: { type: string, description: Another move of the list that is the same up to symmetry. }
        best: { type: boolean, description: Present if no move is better. }
        value: { $ref: "#/components/schemas/Value" }
        board:
          description: The board after the move. The 256 likeliest outcomes have it, and each of at most two choices.
          allOf: [{ $ref: "#/components/schemas/Board" }]
    Value:
      type: object
      description: Win, draw and loss, or else a score. Never a bound or an estimate.
      required: [exact, summary]
      properties:
        win: { type: number, minimum: 0, maximum: 1 }
        draw: { type: number, minimum: 0, maximum: 1 }
        loss: { type: number, minimum: 0, maximum: 1 }
        score: { type: number }
        exact:
          type: object
          properties:
            win: { $ref: "#/components/schemas/Exact" }
            draw: { $ref: "#/components/schemas/Exact" }
            loss: { $ref: "#/components/schemas/Exact" }
            score: { $ref: "#/components/schemas/Exact" }
        percent:
          type: object
          description: Win, draw and loss as they are shown, such as 53.13%.
          properties:
            win: { type: string }
            draw: { type: string }
            loss: { type: string }
        summary: { type: string, description: "The value in words, without the number of turns searched." }
        brief: { type: string, description: "At a decision, the word or figure by which the mover ranks values first." }
    Chance:
      type: object
      description: A probability. That of a move is for it alone, without those that are the same up to symmetry.
      required: [decimal, probability, exact, percent]
      properties:
        decimal: { type: number, minimum: 0, maximum: 1 }
        probability: { type: number, minimum: 0, maximum: 1, description: "The same number, under the command line's name for it." }
        exact: { $ref: "#/components/schemas/Exact" }
        percent: { type: string, example: 53.13% }
    Exact:
      type: string
      description: A number (a + b√2)/c in lowest terms.
      example: 19/32
    Unsolved:
      type: object
      description: Present exactly when the position and its moves have no values.
      required: [reason, message]
      properties:
        reason:
          type: string
          description: >
            `not_searched`: search was false. `too_big`: no search was tried. `timeout`: the
            search ran out of time, and asking again goes on from what it learnt. `busy`: too
            many large searches are running. `unsolvable`: the game needs another option, such as
            `turns`. `refused`: memory is too small, or the position is past the game's limit
            of size and only the moves that keep within it are listed.
          enum: [not_searched, too_big, timeout, busy, unsolvable, refused]
        message: { type: string }
        command: { type: string, description: The `solve` command that stores the values. }
        cost: { type: string, description: "The order of size of that command's time, from the position's estimated size." }
        out_of_reach: { type: boolean, description: Present if that is over a year. }
        options: { $ref: "#/components/schemas/Options" }
    Reply:
      type: object
      required: [move, guess]
      properties:
        move: { type: string }
        guess: { type: boolean, description: The move was not chosen from the exact values of the whole game. }
    Review:
      type: object
      required: [values, turns, players]
      properties:
        horizon: { type: integer, description: How many turns ahead of each position were searched. }
        values:
          type: array
          description: The value before each turn, and then after the last. Null where it is out of reach.
          items: { nullable: true, allOf: [{ $ref: "#/components/schemas/Value" }] }
        turns:
          type: array
          items:
            type: object
            required: [move, cause]
            properties:
              move: { type: string }
              cause: { type: string, enum: [choice, luck, setup] }
              mover: { $ref: "#/components/schemas/Player" }
              words: { type: string, description: "What a choice did, without its notation." }
              better: { type: string, description: "A best move, if this one was a mistake." }
              better_words: { type: string }
              guess: { type: boolean, description: "Present if no value shows a mistake here. The turn lost the most material, and `better` is a guess." }
              effect: { type: string, description: "In words, what a mistake cost or what luck changed." }
        players:
          type: array
          items:
            type: object
            required: [choices, mistakes, unvalued]
            properties:
              choices: { type: integer, description: Those that were valued. }
              mistakes: { type: integer }
              unvalued: { type: integer }
              account:
                type: object
                description: In a game of chance, the player's chance to win, and its changes in points by their cause.
                required: [from, start, own, other, luck, end]
                properties:
                  from: { type: integer, description: How many moves come before `start`. }
                  start: { type: string }
                  own: { type: string }
                  other: { type: string }
                  luck: { type: string }
                  end: { type: string }
        moral: { type: string, description: "Why the loser lost, such as whether play or luck cost more." }
        worst: { type: integer, description: "The index in `turns` of the costliest mistake, which is the loser's if the game has one." }
    Worlds:
      type: object
      required: [board, worlds, page_size]
      properties:
        page_size: { type: integer, description: How many worlds a full page has. }
        board: { $ref: "#/components/schemas/Board" }
        worlds:
          type: array
          description: Each has its result as its `status`, and the open options that lead to it as its `notes`.
          items: { $ref: "#/components/schemas/Board" }
    Board:
      type: object
      required: [style, rows, cols, cells, status]
      properties:
        style: { type: string, description: "The name of its look: dice, online, goff, chess, marks or heaps." }
        svg: { type: string, description: "With `pictures=true`, its picture, which /css/picture.css colours." }
        rows: { type: integer }
        cols: { type: integer }
        cells:
          type: array
          description: Row by row from the top left. A game with no grid has none.
          items:
            type: object
            required: [name]
            properties:
              name: { type: string }
              marks:
                type: array
                items:
                  type: object
                  required: [player, text, style]
                  properties:
                    player: { $ref: "#/components/schemas/Player" }
                    text: { type: string }
                    style: { $ref: "#/components/schemas/MarkStyle" }
                    worlds: { type: integer, description: How many worlds hold the mark. }
        links: &links
          type: array
          items:
            type: object
            required: [from, to, player, style]
            properties:
              from: { type: integer }
              to: { type: integer }
              player: { $ref: "#/components/schemas/Player" }
              style: { $ref: "#/components/schemas/MarkStyle" }
        wins: { <<: *links, description: "Each finished line, from end to end." }
        status: { type: string }
        notes:
          type: array
          items: { type: string }
        world_count: { type: integer, description: How many classical worlds a quantumified position holds. }
        worlds:
          type: array
          description: The first few of them, those in play first.
          items: { $ref: "#/components/schemas/Board" }
    MarkStyle:
      type: string
      enum: [solid, locked, half, entangled, cancelled, cycle]
