"""The works that a chapter may cite. Add one only after seeing it in a source, and never guess a DOI."""

from __future__ import annotations

from dataclasses import dataclass


@dataclass(frozen=True)
class Work:
    """`authors` are written "Surname, Initials" and separated by semicolons. A work without a volume is a book."""

    authors: str
    year: int
    title: str
    outlet: str
    volume: str = ""
    issue: str = ""
    pages: str = ""
    doi: str = ""
    article: str = ""
    edition: str = ""
    url: str = ""
    # For a chapter: the editors as they are printed, and their book. `outlet` is then its publisher.
    editors: str = ""
    book: str = ""
    # For a standard, whose author is the body that publishes it.
    number: str = ""

    @property
    def people(self) -> list[list[str]]:
        return [person.split(", ") for person in self.authors.split("; ")]

    @property
    def link(self) -> str:
        return f"https://doi.org/{self.doi}" if self.doi else self.url


# fmt: off
WORKS = {
    "altman1994": Work(
        "Altman, D. G.; Bland, J. M.", 1994, "Diagnostic tests 1: Sensitivity and specificity",
        "BMJ", "308", "6943", "1552", "10.1136/bmj.308.6943.1552"),
    "bangor2009": Work(
        "Bangor, A.; Kortum, P.; Miller, J.", 2009,
        "Determining what individual SUS scores mean: Adding an adjective rating scale",
        "Journal of Usability Studies", "4", "3", "114–123"),
    "brier1950": Work(
        "Brier, G. W.", 1950, "Verification of forecasts expressed in terms of probability",
        "Monthly Weather Review", "78", "1", "1–3", "10.1175/1520-0493(1950)078<0001:VOFEIT>2.0.CO;2"),
    "brooke1996": Work(
        "Brooke, J.", 1996, "SUS: A “quick and dirty” usability scale", "Taylor & Francis", pages="189–194",
        editors="P. W. Jordan, B. Thomas, B. A. Weerdmeester, & I. L. McClelland",
        book="Usability evaluation in industry"),
    "clopper1934": Work(
        "Clopper, C. J.; Pearson, E. S.", 1934,
        "The use of confidence or fiducial limits illustrated in the case of the binomial",
        "Biometrika", "26", "4", "404–413", "10.1093/biomet/26.4.404"),
    "cohen1960": Work(
        "Cohen, J.", 1960, "A coefficient of agreement for nominal scales",
        "Educational and Psychological Measurement", "20", "1", "37–46", "10.1177/001316446002000104"),
    "cohen1968": Work(
        "Cohen, J.", 1968,
        "Weighted kappa: Nominal scale agreement with provision for scaled disagreement or partial credit",
        "Psychological Bulletin", "70", "4", "213–220", "10.1037/h0026256"),
    "congalton1991": Work(
        "Congalton, R. G.", 1991, "A review of assessing the accuracy of classifications of remotely sensed data",
        "Remote Sensing of Environment", "37", "1", "35–46", "10.1016/0034-4257(91)90048-B"),
    "cronbach1951": Work(
        "Cronbach, L. J.", 1951, "Coefficient alpha and the internal structure of tests",
        "Psychometrika", "16", "3", "297–334", "10.1007/BF02310555"),
    "davies1979": Work(
        "Davies, D. L.; Bouldin, D. W.", 1979, "A cluster separation measure",
        "IEEE Transactions on Pattern Analysis and Machine Intelligence", "PAMI-1", "2", "224–227",
        "10.1109/TPAMI.1979.4766909"),
    "delong1988": Work(
        "DeLong, E. R.; DeLong, D. M.; Clarke-Pearson, D. L.", 1988,
        "Comparing the areas under two or more correlated receiver operating characteristic curves: "
        "A nonparametric approach",
        "Biometrics", "44", "3", "837–845", "10.2307/2531595"),
    "fleiss1969": Work(
        "Fleiss, J. L.; Cohen, J.; Everitt, B. S.", 1969, "Large sample standard errors of kappa and weighted kappa",
        "Psychological Bulletin", "72", "5", "323–327", "10.1037/h0028106"),
    "george2003": Work(
        "George, D.; Mallery, P.", 2003, "SPSS for Windows step by step: A simple guide and reference. 11.0 update",
        "Allyn & Bacon", edition="4th"),
    "gorodkin2004": Work(
        "Gorodkin, J.", 2004, "Comparing two K-category assignments by a K-category correlation coefficient",
        "Computational Biology and Chemistry", "28", "5–6", "367–374", "10.1016/j.compbiolchem.2004.09.006"),
    "holm1979": Work(
        "Holm, S.", 1979, "A simple sequentially rejective multiple test procedure",
        "Scandinavian Journal of Statistics", "6", "2", "65–70"),
    "hosmer2013": Work(
        "Hosmer, D. W., Jr.; Lemeshow, S.; Sturdivant, R. X.", 2013, "Applied logistic regression", "Wiley",
        edition="3rd", doi="10.1002/9781118548387"),
    "hubert1985": Work(
        "Hubert, L.; Arabie, P.", 1985, "Comparing partitions",
        "Journal of Classification", "2", "1", "193–218", "10.1007/BF01908075"),
    "iso2011": Work(
        "International Organization for Standardization", 2011,
        "Systems and software engineering—Systems and software Quality Requirements and Evaluation (SQuaRE)—"
        "System and software quality models",
        "", number="ISO/IEC 25010:2011", url="https://www.iso.org/standard/35733.html"),
    "iso2023": Work(
        "International Organization for Standardization", 2023,
        "Systems and software engineering—Systems and software Quality Requirements and Evaluation (SQuaRE)—"
        "Product quality model",
        "", number="ISO/IEC 25010:2023", url="https://www.iso.org/standard/78176.html"),
    "itaya2025": Work(
        "Itaya, Y.; Tamura, J.; Hayashi, K.; Yamamoto, K.", 2025,
        "Asymptotic properties of Matthews correlation coefficient",
        "Statistics in Medicine", "44", "1–2", article="e10303", doi="10.1002/sim.10303"),
    "jaeschke1994": Work(
        "Jaeschke, R.; Guyatt, G. H.; Sackett, D. L.", 1994,
        "Users’ guides to the medical literature: III. How to use an article about a diagnostic test. "
        "B. What are the results and will they help me in caring for my patients?",
        "JAMA", "271", "9", "703–707", "10.1001/jama.1994.03510330081039"),
    "jarvelin2002": Work(
        "Järvelin, K.; Kekäläinen, J.", 2002, "Cumulated gain-based evaluation of IR techniques",
        "ACM Transactions on Information Systems", "20", "4", "422–446", "10.1145/582415.582418"),
    "kaufman1990": Work(
        "Kaufman, L.; Rousseeuw, P. J.", 1990, "Finding groups in data: An introduction to cluster analysis", "Wiley",
        doi="10.1002/9780470316801"),
    "lam2023": Work(
        "Lam, K. F. Y.; Gopal, V.; Qian, J.", 2023,
        "Confidence intervals for the F1 score: A comparison of four methods",
        "arXiv", url="https://arxiv.org/abs/2309.14621"),
    "landis1977": Work(
        "Landis, J. R.; Koch, G. G.", 1977, "The measurement of observer agreement for categorical data",
        "Biometrics", "33", "1", "159–174", "10.2307/2529310"),
    "likert1932": Work(
        "Likert, R.", 1932, "A technique for the measurement of attitudes",
        "Archives of Psychology", "22", "140", "1–55"),
    "matthews1975": Work(
        "Matthews, B. W.", 1975,
        "Comparison of the predicted and observed secondary structure of T4 phage lysozyme",
        "Biochimica et Biophysica Acta (BBA) - Protein Structure", "405", "2", "442–451",
        "10.1016/0005-2795(75)90109-9"),
    "mcnemar1947": Work(
        "McNemar, Q.", 1947,
        "Note on the sampling error of the difference between correlated proportions or percentages",
        "Psychometrika", "12", "2", "153–157", "10.1007/BF02295996"),
    "nadeau2003": Work(
        "Nadeau, C.; Bengio, Y.", 2003, "Inference for the generalization error",
        "Machine Learning", "52", "3", "239–281", "10.1023/A:1024068626366"),
    "rousseeuw1987": Work(
        "Rousseeuw, P. J.", 1987,
        "Silhouettes: A graphical aid to the interpretation and validation of cluster analysis",
        "Journal of Computational and Applied Mathematics", "20", pages="53–65", doi="10.1016/0377-0427(87)90125-7"),
    "sauro2016": Work(
        "Sauro, J.; Lewis, J. R.", 2016, "Quantifying the user experience: Practical statistics for user research",
        "Morgan Kaufmann", edition="2nd"),
    "takahashi2022": Work(
        "Takahashi, K.; Yamamoto, K.; Kuchiba, A.; Koyama, T.", 2022,
        "Confidence interval for micro-averaged F1 and macro-averaged F1 scores",
        "Applied Intelligence", "52", "5", "4961–4972", "10.1007/s10489-021-02635-5"),
    "wilson1927": Work(
        "Wilson, E. B.", 1927, "Probable inference, the law of succession, and statistical inference",
        "Journal of the American Statistical Association", "22", "158", "209–212", "10.1080/01621459.1927.10502953"),
    "youden1950": Work(
        "Youden, W. J.", 1950, "Index for rating diagnostic tests",
        "Cancer", "3", "1", "32–35", "10.1002/1097-0142(1950)3:1<32::AID-CNCR2820030106>3.0.CO;2-3"),
}
# fmt: on
