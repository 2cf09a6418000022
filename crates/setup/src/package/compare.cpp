// Compares an output with its answer, token by token, by a rule of a few words:
//
//   tokens | words | lines | exact   What counts of the white space: nothing; the line that a token
//                                    is on; all but that at the ends of lines; all of it.
//   any-case                         Letter case does not count.
//   absolute E, relative E           Numbers may differ by this much.
//
// With TESTLIB_RULE defined as that rule, it is a testlib checker: INPUT OUTPUT ANSWER [REPORT].
// Otherwise it is an ICPC output validator: INPUT ANSWER FEEDBACK/ RULE... < OUTPUT.

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <sstream>
#include <string>

enum Verdict { ACCEPTED, REJECTED, FAILED };

static std::string report_path, spacing;
static bool ignores_case = false;
// A negative tolerance is none.
static double absolute = -1, relative = -1;

[[noreturn]] static void finish(Verdict verdict, const std::string &message) {
#ifdef TESTLIB_RULE
    const int codes[] = {0, 1, 3};
#else
    const int codes[] = {42, 43, 1};
#endif
    const char *const prefixes[] = {"ok", "wrong answer", "FAIL"};
    std::fprintf(stderr, "%s %s\n", prefixes[verdict], message.c_str());
    if (std::FILE *report = report_path.empty() ? nullptr : std::fopen(report_path.c_str(), "w")) {
        std::fputs(message.c_str(), report);
    }
    std::exit(codes[verdict]);
}

static void read_rule(const std::string &rule) {
    std::istringstream words(rule);
    words >> spacing;
    for (std::string word; words >> word;) {
        if (word == "any-case") ignores_case = true;
        else words >> (word == "absolute" ? absolute : relative);
    }
}

static bool is_space(int c) { return c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '\f'; }

// A token and the white space before it. The token is empty at the end of the file.
struct Piece {
    std::string space, token;

    void read(std::FILE *file) {
        space.clear();
        token.clear();
        int c = std::getc(file);
        for (; is_space(c); c = std::getc(file)) space += char(c);
        for (; c != EOF && !is_space(c); c = std::getc(file)) token += char(c);
        std::ungetc(c, file);
    }

    long line_ends() const { return std::count(space.begin(), space.end(), '\n'); }

    // The part of the white space that is on the token's own line.
    std::string gap() const { return space.substr(space.rfind('\n') + 1); }
};

static std::string lower_case(std::string token) {
    for (char &c : token) {
        if ('A' <= c && c <= 'Z') c += 'a' - 'A';
    }
    return token;
}

// Only finite decimals are numbers.
static bool read_number(const std::string &token, double &number) {
    if (token.empty() || token.find_first_not_of("0123456789+-.eE") != std::string::npos) return false;
    char *end;
    number = std::strtod(token.c_str(), &end);
    return *end == '\0' && std::isfinite(number);
}

static bool agree(const std::string &wanted, const std::string &given) {
    if (wanted == given || (ignores_case && lower_case(wanted) == lower_case(given))) return true;
    double a, b;
    if (!read_number(wanted, a) || !read_number(given, b)) return false;
    // Decimals are rounded on their way into doubles, which must not push one over the edge.
    const double gap = std::fabs(a - b), slack = 1 + 1e-9;
    return (absolute >= 0 && gap <= absolute * slack) ||
           (relative >= 0 && gap <= relative * std::fabs(a) * slack);
}

int main(int argc, char **argv) {
    if (argc < 4) finish(FAILED, "too few arguments");
#ifdef TESTLIB_RULE
    read_rule(TESTLIB_RULE);
    if (argc > 4 && argv[4][0] != '-') report_path = argv[4];
    std::FILE *output = std::fopen(argv[2], "rb"), *answer = std::fopen(argv[3], "rb");
#else
    std::string rule;
    for (int index = 4; index < argc; index++) rule += std::string(argv[index]) + " ";
    read_rule(rule);
    report_path = std::string(argv[3]) + "/judgemessage.txt";
    std::FILE *output = stdin, *answer = std::fopen(argv[2], "rb");
#endif
    if (!answer) finish(FAILED, "the answer cannot be read");
    if (!output) finish(REJECTED, "there is no output");

    Piece wanted, given;
    for (long line = 1;;) {
        wanted.read(answer);
        given.read(output);
        line += wanted.line_ends();
        const bool is_over = wanted.token.empty();
        std::string fault;
        if (is_over != given.token.empty()) {
            fault = is_over ? "the output is too long" : "the output is too short";
        } else if (!agree(wanted.token, given.token)) {
            fault = "expected `" + wanted.token.substr(0, 80) + "`, got `" + given.token.substr(0, 80) + "`";
        } else if (spacing == "exact" ? wanted.space != given.space
                                      : spacing == "lines" && !is_over && wanted.gap() != given.gap()) {
            fault = "the white space differs";
        } else if (spacing != "tokens" && !is_over && wanted.line_ends() != given.line_ends()) {
            fault = "a token is on another line";
        }
        if (!fault.empty()) finish(REJECTED, "line " + std::to_string(line) + ": " + fault);
        if (is_over) finish(ACCEPTED, "the output agrees with the answer");
    }
}
