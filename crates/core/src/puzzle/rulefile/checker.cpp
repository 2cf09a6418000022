// Accepts any shortest solution of the puzzle that the tables below describe, by playing its moves.
// The fewest moves are those of the jury's answer. It is called as a testlib checker is:
// checker INPUT OUTPUT ANSWER [REPORT].

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>
#include <string>
#include <tuple>
#include <vector>

// The index of each cell's symbol.
typedef std::vector<int> Board;
const int OPEN = -1;

// A piece of the wording. A CELL is the symbol on `cell`.
enum Kind { TEXT, NUMBER, COUNT, PLURAL, MOVES, CELL };
struct Part {
    Kind kind;
    std::string text;
    int cell;
};
typedef std::vector<Part> Template;

// The symbol on `from` goes to `to`, and turns into its entry in `becomes`. OPEN forbids the move.
struct Step {
    int from, to;
    std::vector<int> becomes;
};

struct Move {
    int side, next_side;
    Template name;
    std::vector<Step> steps;
};

// TABLES

static const char *report_path = nullptr;

[[noreturn]] static void finish(int code, const std::string &message) {
    const char *verdict = code == 0 ? "ok" : code == 1 ? "wrong answer" : "FAIL";
    std::fprintf(stderr, "%s %s\n", verdict, message.c_str());
    if (report_path) std::ofstream(report_path) << message;
    std::exit(code);
}

static std::string content(const char *path) {
    std::ifstream file(path, std::ios::binary);
    if (!file) finish(3, std::string("cannot open ") + path);
    std::ostringstream text;
    text << file.rdbuf();
    return text.str();
}

static bool is_space(char c) { return std::isspace(static_cast<unsigned char>(c)); }
static bool is_in_word(char c) { return std::isalnum(static_cast<unsigned char>(c)); }

// The boards of a case, one after another.
class Input {
    std::istringstream lines;
    std::vector<std::string> cells;  // Those left of the current line, the last first.

    void read_line() {
        std::string line;
        if (!std::getline(lines, line)) finish(3, "the input has fewer boards than the answer");
        if (!line.empty() && line.back() == '\r') line.pop_back();
        if (SPACE != OPEN && !line.empty()) {
            line.resize(COLUMNS, ' ');
            std::replace(line.begin(), line.end(), ' ', SYMBOLS[SPACE][0]);
        }
        bool is_new = true;
        for (char c : line) {
            bool is_gap = is_space(c) || CELL_SEPARATOR.find(c) != std::string::npos;
            if (!is_gap && is_new) cells.emplace_back();
            if (!is_gap) cells.back() += c;
            is_new = is_gap || IN_RUNS;
        }
        std::reverse(cells.begin(), cells.end());
    }

public:
    explicit Input(const std::string &text) : lines(text) {
        std::string count;
        if (HAS_COUNT) lines >> count;
    }

    Board board() {
        Board board(CELLS);
        for (int cell : ORDER) {
            while (cells.empty()) read_line();
            board[cell] = std::find(SYMBOLS.begin(), SYMBOLS.end(), cells.back()) - SYMBOLS.begin();
            if (board[cell] == int(SYMBOLS.size())) finish(3, "the input has no such symbol: " + cells.back());
            cells.pop_back();
        }
        return board;
    }
};

// One way to read a text so far, and what it says of the solution.
struct Reading {
    const std::string *text;
    size_t at;
    char last;    // The character that was read last.
    bool at_gap;  // Whether the wording has white space here.
    int count;    // The number of moves, or OPEN while the text has not told it.
    Board board;
    int side;

    bool operator<(const Reading &other) const {
        return std::tie(at, count, board, side) < std::tie(other.at, other.count, other.board, other.side);
    }

    char peek() const { return (*text)[at]; }

    size_t next_mark() const {
        size_t next = at;
        while (is_space((*text)[next])) next++;
        return next;
    }

    bool is_done() const { return next_mark() == text->size(); }

    // White space may differ, as long as it neither joins nor splits words.
    bool read(const std::string &words) {
        for (size_t offset = 0; offset < words.size(); offset++) {
            char wanted = words[offset];
            if (is_space(wanted)) {
                at_gap = true;
                continue;
            }
            size_t next = next_mark();
            bool joins = at_gap && next == at, splits = !at_gap && next > at && offset > 0;
            if ((joins || splits) && is_in_word(last) && is_in_word(wanted)) return false;
            if (next == text->size() || (*text)[next] != wanted) return false;
            at = next + 1, last = wanted, at_gap = false;
        }
        return true;
    }
};
typedef std::set<Reading> Readings;

static bool fits(const Board &pattern, const Board &board) {
    for (size_t cell = 0; cell < board.size(); cell++) {
        if (pattern[cell] != OPEN && pattern[cell] != board[cell]) return false;
    }
    return true;
}

struct Task {
    int number;
    Board start;
    std::vector<Board> goals;

    bool is_goal(const Board &board) const {
        return std::any_of(goals.begin(), goals.end(), [&](const Board &goal) { return fits(goal, board); });
    }
};

// Reads the name of the next move of a list, and makes and counts that move.
static bool play(Reading &reading, const Move &move) {
    const int nth = reading.count++;
    const Board before = reading.board;
    for (const Step &step : move.steps) {
        if ((reading.board[step.to] = step.becomes[before[step.from]]) == OPEN) return false;
    }
    std::string name;
    for (const Part &part : move.name) name += part.kind == CELL ? SYMBOLS[before[part.cell]] : part.text;
    reading.side = move.next_side;
    return reading.read(nth == 0 ? "" : nth % WRAP == 0 ? "\n" : MOVE_SEPARATOR) && reading.read(name);
}

// Adds the ways to read legal moves that reach the goal: as many as the count, or else the fewest.
static void read_moves(const Task &task, const Reading &from, Readings &found) {
    Readings ways;
    for (int side : OPENERS) ways.insert({from.text, from.at, from.last, from.at_gap, 0, task.start, side});
    for (int made = 0; !ways.empty() && made <= MOST_MOVES; made++) {
        if (from.count == OPEN || from.count == made) {
            size_t before = found.size();
            for (const Reading &way : ways) {
                if (task.is_goal(way.board) && fits(from.board, way.board)) found.insert(way);
            }
            if (from.count == made || found.size() > before) return;
        }
        Readings onward;
        for (const Reading &way : ways) {
            for (const Move &move : ALL_MOVES) {
                Reading next = way;
                if (move.side == way.side && play(next, move)) onward.insert(next);
            }
            if (onward.size() > MOST_READINGS) return;
        }
        ways.swap(onward);
    }
}

static bool is_digit(char c) { return '0' <= c && c <= '9'; }

static void read_part(const Task &task, const Part &part, Reading reading, Readings &found) {
    if (part.kind == MOVES) {
        read_moves(task, reading, found);
    } else if (part.kind == CELL) {
        for (int symbol = 0; symbol < int(SYMBOLS.size()); symbol++) {
            Reading next = reading;
            int &shown = next.board[part.cell];
            if ((shown == OPEN || shown == symbol) && next.read(SYMBOLS[shown = symbol])) found.insert(next);
        }
    } else if (part.kind == PLURAL) {
        if (reading.count == 1 || reading.count == OPEN) found.insert(reading);
        if (reading.count != 1 && !is_space(reading.peek()) && reading.read("s")) found.insert(reading);
    } else if (part.kind == TEXT) {
        if (reading.read(part.text)) found.insert(reading);
    } else {
        if (part.kind == COUNT && reading.count == OPEN) {
            const char *digits = reading.text->c_str() + reading.next_mark();
            if (!is_digit(*digits)) return;
            reading.count = std::atoi(digits);
        }
        int number = part.kind == COUNT ? reading.count : task.number;
        if (reading.read(std::to_string(number)) && !is_digit(reading.peek())) found.insert(reading);
    }
}

// Moves `reading` past one board's answer, if that has this wording and `count` moves.
static bool read_answer(const Task &task, const Template &wording, int count, Reading &reading) {
    Reading first = reading;
    first.count = count;
    first.board = count == 0 ? task.start : Board(CELLS, OPEN);
    if (task.number > 1 && !first.read(BETWEEN)) return false;
    Readings ways = {first};
    for (const Part &part : wording) {
        Readings onward;
        for (const Reading &way : ways) read_part(task, part, way, onward);
        ways.swap(onward);
    }
    if (ways.empty()) return false;
    reading = *ways.rbegin();
    reading.at_gap = true;
    return true;
}

// Reads the jury's next answer, which ends a line, and gives its wording.
static const Template &read_jury(const Task &task, Reading &jury) {
    auto has = [&](const Template &wording, int count) {
        Reading after = jury;
        if (!read_answer(task, wording, count, after)) return false;
        bool ends_line = after.at == jury.at || after.is_done() || jury.text->find('\n', after.at) < after.next_mark();
        if (ends_line) jury = after;
        return ends_line;
    };
    if (task.is_goal(task.start) && has(ALREADY, 0)) return ALREADY;
    if (has(SOLVED, OPEN)) return SOLVED;
    if (has(BEYOND, 0)) return BEYOND;
    if (has(UNSOLVED, 0)) return UNSOLVED;
    finish(3, "the jury's answer does not solve board " + std::to_string(task.number));
}

int main(int argc, char **argv) {
    if (argc < 4) finish(3, "usage: checker INPUT OUTPUT ANSWER [REPORT]");
    report_path = argc > 4 ? argv[4] : nullptr;
    Input input(content(argv[1]));
    const std::string printed = content(argv[2]), answer = content(argv[3]);
    Reading output = {&printed, 0, ' ', false, 0, {}, 0}, jury = {&answer, 0, ' ', false, 0, {}, 0};
    for (int number = 1; !jury.is_done(); number++) {
        Task task = {number, START, GOALS};
        for (bool is_goal : HOLDS_A_GOAL) {
            if (is_goal) task.goals = {input.board()};
            else task.start = input.board();
        }
        const Template &wording = read_jury(task, jury);
        if (!read_answer(task, wording, jury.count, output)) {
            std::string fault = jury.count ? "no solution in the fewest moves, " + std::to_string(jury.count) : "not the answer";
            finish(1, "board " + std::to_string(number) + ": " + fault);
        }
    }
    if (!output.is_done()) finish(1, "more follows the answer");
    finish(0, "a shortest solution");
}
