# The words of the interface. To translate or change some, put those lines in your site's templates/strings.yaml.
# A name in braces stands for a value. Put a text in quotes if it starts with a brace or holds ": ".

# The generated pages, in menus and lists
home: Home
course: Course
course_summary: The lessons, in the order in which they build on each other.
practice: Practice
practice_summary: Cases to work through, from easy to hard.
glossary: Glossary
glossary_summary: Each term, by topic and from A to Z.
guides: Guides
guides_summary: Pages to keep open while you work.
metrics: Metrics
metrics_summary: What each metric means, and where ncu shows it.
triage: Why is my kernel slow?
triage_summary: Questions to ask of a report, in order.
explain: Your report
explain_summary: Open an Nsight Compute report of your own, and see what limits its kernels.
reports: Reports
reports_summary: Every capture behind these pages, readable without ncu.
verification: Verification
verification_summary: Which claims hold on which GPU, and who has signed which page.
about: About

# Around every page
skip: Skip to the content
site_menu: Site
gpu: GPU
search: Search
switch_theme: Switch between light and dark
on_this_page: On this page
contents: Contents
nearby_pages: Nearby pages
list_pages: Pages of this list
not_found: Page not found
not_found_text: Nothing is at this address. The page may have moved.
go_home: Go to the home page
search_site: Search the site
moved: This page is now
previous: Previous
next: Next
page_pager: Previous and next page

# Search
search_hint: Ask a question, or paste a metric name or a label from a report.
search_results: Results
search_answers: Answers
more_results: More results
result_count: "{count} results"
result_count_one: "{count} result"
best_results: The best {count} results
no_results: No page matches “{query}”.
kind_lesson: Lesson
kind_practice: Practice
kind_term: Term
kind_page: Page
kind_reference: Reference
search_failed: Search did not load. Check the connection.
index_failed: The search index did not load. Check the connection and type again.
try_again: Try again

# The home page and the lists. A key that ends in _one is used where {count} is 1.
lesson_count: "{count} lessons"
lesson_count_one: "{count} lesson"
case_count: "{count} cases"
case_count_one: "{count} case"
term_count: "{count} terms"
term_count_one: "{count} term"
start_course: Start the course
continue_course: Continue ({finished} of {total} finished)
course_finished: "{course} finished."
afterwards: "Next: {title}"
read_again: Read it again
look_up: Look up a term
the_course: The course
the_glossary: The glossary
guides_and_references: Guides and references
all_pages: All pages
no_lessons: There are no lessons yet.
references: References
topics: Topics
terms: Terms
a_to_z: A to Z
no_terms: There are no terms yet.

# Lessons
lesson_number: Lesson {number}
run_it: Run it yourself
read_reports: Read the reports
commands_to_profile: The commands to build and profile it
practise_it: Practise it
lesson_terms: Terms from this lesson
finished: I have finished this lesson
lesson_pager: Previous and next lesson
download_file: Download {file}
notebook: Notebook for Colab
download_report_of: Download the report of {label}
download: download

# Terms
related_terms: Related terms
where_you_meet: Where you meet this
no_uses: No other page links here yet.
term_uses: Terms that mention it
more_uses: And on {count} more.
measured_heading: Measured
no_measurement: This page has no measurement yet.
other_terms: Other terms
more_topics: More topics

# Practice and quizzes
easy: Easy
medium: Medium
hard: Hard
case_number: Case {number}
case_lessons: The lessons behind this case
all_cases: All cases
restart_case: Start this case again
case_pager: Previous and next case
first_case: Start with the first case
lessons_to_read: Lessons that your mistakes point to
answers_stay: Your first answer to each question is kept in this browser, and is sent nowhere.
quiz: Quiz
question_number: Question {number} of {count}
predict: Predict
the_answer: The answer
measured_on: measured on {gpu}
predicted_answer: predicted, not measured yet
learn_more: To learn more, read
answer_first: The case goes on when you have answered.
case_score: You answered {right} of {total} right at the first try.
score_answered: "{answered} of {total} answered"
score_right: "{right} of {total} right"
mistake_count: "{count} mistakes"
mistake_count_one: "{count} mistake"

# Call-outs and text
callout_note: Note
callout_tip: Tip
callout_important: Important
callout_warning: Warning
callout_caution: Caution
callout_mistake: Common mistake
callout_exercise: Exercise
callout_answer: Answer
callout_result: Result
callout_prediction: Prediction
link_to: Link to {heading}
footnote: Note {number}
illustration: An illustration of the pattern, not the code that was measured

# Copy buttons, and the frame of an interactive figure
copy: Copy
copied: Copied
selected: Selected
copy_link: Copy link
link_in_address: In the address bar
model: Model
presets: Presets
reset: Reset
play: Play
pause: Pause
figure_measured: Measured on {gpu}.
presets_measured: Presets with a dot were measured on {gpu}.
figure_elsewhere: Not measured on the chosen GPU.
figure_unmeasured: Not measured on a GPU yet.

# The notice above a page, and the byline below it
overdue: Due for review.
signed: Signed.
draft: Draft.
whose_figures: Whose figures.
origin_measured: Measured with this site's own kernels
origin_quoted: Quoted from other people's reports
origin_imported: Imported from reports made elsewhere
own_unmeasured: This page's own experiment has not run on a GPU. What the page says of it is marked as predicted.
page_unmeasured: Not measured yet.
page_unmeasured_text: This page's experiment has not run on a GPU, so its claims are predictions, and are marked as such.
stale_figures: Stale figures.
stale_figures_text: Some figures are not known to come from the kernel as it now stands. They still show, and their claims count as unmeasured.
sources: Sources
source_checked: checked {date}
written_by: Written by
reviewed_by: Reviewed by
written_on: Written on
last_checked_on: Last checked on
pending: pending
numbers_measured: Numbers measured
edit_page: Edit this page
as_markdown: This page as Markdown
measurement: "{date}, on {gpu}, by {credit}"
and: and
no_date: On a day not recorded
this_site: this site
unnamed: someone unnamed

# Short labels on values, tables and claims
measured: measured
imported: imported
quoted: quoted
stale: stale
predicted: predicted
unmeasured: unmeasured
holds: holds
fails: fails
refuted: refuted
missing: missing
unreviewed: not yet reviewed
not_measured: not measured yet
not_compiled: not compiled yet

# Claims, and the cards of values
badge_compiler: compiler
badge_false: "false"
badge_elsewhere: other GPUs
holds_on: Holds on {gpu}
false_on: False on {gpu}
unmeasured_on: Unmeasured on {gpu}
claimed_elsewhere: Claimed for other GPUs than {gpu}
claim_predicted: Predicted, and not measured yet
show_check: Show the check
close: Close
claim_card: The check behind a claim
claim: Claim
true_when: It is true when
claimed_only: It is claimed only for {gpus}.
on_target: on {gpu}
claim_waits: No GPU has been measured for it yet. When one is, this check runs at every build.
citation_card: Where a quoted figure comes from
quoted_figure: Quoted figure
report_is_theirs: The kernel and the report are theirs. This site keeps only the figures that it shows or checks.
working_card: How a value is worked out
worked_out: Worked out
value_is: "{value} is"
on_gpu: "On {gpu}:"
cited_on: Measured by {credit} on {gpu}
with_ncu: with ncu {version}
with_unknown_ncu: with a version of ncu that is not recorded
original_report: The original report
kernel_code: The kernel's code

# Tables
metric: Metric
change: Change
more_in_glossary: More in the glossary
scroll_sideways: Scroll sideways for more →
no_value: n/a
compiler_output: compiler output
compiled_for: "{compiler} for {architecture}."
modelled: Occupancy is worked out from it by a model.
nothing_measured: Nothing here was measured.
skipped: "{variant} was skipped: {reason}."
quoted_by: measured by {credit}
measured_by: Measured by
command: Command
not_recorded: not recorded
choose_value: Choose a value to see the report that it is quoted from.

# The list of reports, and the head of each
quoted_text: These kernels and reports belong to the people named. This site keeps only the figures that its pages show or check, so each link leads to the original.
by: By
waiting_experiments: Not measured yet
report_stale: The experiment has changed since this was measured.
unprofiled_time: Without the profiler the kernel took
unprofiled_spread: with a spread of
download_report: Download the report
only_figures: Only the figures are kept, so there is no file to download.

# The Verification page
claims_by_gpu: Claims by GPU
changed_since: "Changed since:"
to_measure: "To measure it:"
claims_of: Claims of {experiment}
outcome: Outcome
cited_in: Cited in
not_claimed: not claimed
in_compiled_code: in compiled code
signoff: Sign-off
signoff_text: A page is a draft until a named author and a different named reviewer have signed its text and its numbers.
signoff_off: This site does not use sign-off, so no reviewer has vouched for its pages.
signed_by: Written by {author}, reviewed by {reviewer}, last checked on {date}.
claims_text: Each build tests every claim against every capture, and stops if one fails. A refuted claim is known to be false on that GPU, and its page says so. An unmeasured one is a prediction. Open a claim to see its check and values.
